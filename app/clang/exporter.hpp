#pragma once
#include <map>

#include "core/program/syntax.hpp"

namespace clang {
class ASTContext;
}

namespace cohort::cfa {

/// The translation units of one variant so far.
struct LinkedProgram {
  Syntax syntax{.types = {Type{}}};
  std::map<std::string, SymbolId> externals;
  std::string error;
};

/// Adds a translation unit. `files` grows by those that its spans refer to.
void exportUnit(clang::ASTContext& context, LinkedProgram& program, std::vector<SourceFile>& files);

}  // namespace cohort::cfa

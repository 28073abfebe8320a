#pragma once
#include <map>
#include <optional>

#include "core/space/expression.hpp"

namespace cohort {

enum class ParameterKind : uint8_t {
  Module,  // a parameter of the top module
  Macro,
  Input,  // an input of the top module, held constant
  File,   // which circuit of a family of AIGER or BTOR2 files
  Task    // which of the project's tasks
};

struct Parameter {
  std::string name;
  ParameterKind kind = ParameterKind::Module;
  std::vector<Value> values;
};

struct ExpectedFailure {
  std::string properties;  // a glob
  Expression when;
};

/// What a variant costs, for trade-offs.
struct Cost {
  std::string name;
  Expression amount;
};

/// A temporal property that is written in the project file.
struct ProjectProperty {
  std::string name;
  std::string keyword;  // assert, assume or cover
  bool isLtl = false;   // or else SVA
  std::string text;
  SourcePosition position;
};

/// Per source file, the macros that are defined, or with no value undefined, only while it is read.
using FileMacros = std::map<std::string, std::map<std::string, std::optional<std::string>>>;

/// One named way to read the design, as in a SymbiYosys file. It adds to the project's settings; sources and a top
/// module replace them.
struct Task {
  std::string name;
  std::vector<std::string> sources;
  std::string top;
  std::vector<std::string> includeFolders;
  std::map<std::string, std::string> defines;
  FileMacros fileDefines;
  std::map<std::string, Value> parameters;
  bool coversOnly = false;
};

enum class Language : uint8_t { Verilog, Circuit, C };
enum class DataModel : uint8_t { Lp64, Ilp32 };

/// Paths are as seen from the working directory.
struct Project {
  std::string name;
  std::string folder = ".";
  std::vector<std::string> sources;
  std::string top;  // empty: the only module that no other instantiates
  std::vector<std::string> includeFolders;
  std::map<std::string, std::string> defines;
  std::string reset;
  std::string entry = "main";  // of a C program
  DataModel dataModel = DataModel::Lp64;
  std::vector<Parameter> parameters;
  std::vector<Expression> constraints;
  std::vector<ExpectedFailure> expectedFailures;
  std::vector<Cost> costs;
  std::vector<ProjectProperty> properties;
  std::vector<std::string> freedModules;  // their outputs take any value
  bool wrapsAddresses = false;
  std::vector<Task> tasks;
  std::map<std::string, std::string> inlineFiles;  // by path: sources whose text is part of a SymbiYosys file
  std::vector<std::string> fileLists;              // that were read to find the sources

  [[nodiscard]] std::vector<std::string> parameterNames() const;
  [[nodiscard]] Language language() const;
  /// Whether the sources are AIGER or BTOR2 files.
  [[nodiscard]] bool isCircuitFamily() const { return language() == Language::Circuit; }
  /// Checks the parameter, and replaces any of the same name.
  void setParameter(Parameter parameter);
  /// Makes them the values of a parameter `task`.
  void setTasks(std::vector<Task> all);
};

Project loadProject(const std::string& path);
/// As if the file had this text.
Project parseProject(const std::string& path, std::string text);

/// A project without a file. A `.f` list stands for what it names. Several circuit files become the values of a
/// parameter `file`.
Project projectOfSources(const std::vector<std::string>& sources);

/// "W=2,4,8" or "W=1..8".
Parameter parseParameterOption(const std::string& text);

std::vector<Value> valueRange(int64_t from, int64_t to, int64_t step);

}  // namespace cohort

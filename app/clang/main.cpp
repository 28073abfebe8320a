// cohort-clang REQUEST REPLY: parses many variants of a C program in one process.
#include <clang/AST/ASTConsumer.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <cstdio>
#include <optional>

#include "core/base/files.hpp"
#include "exporter.hpp"

namespace cohort::cfa {
namespace {

/// Serves each file as Cohort decodes it, and notes every path that is tried: a header that appears later counts as
/// a change too.
class RecordingFiles final : public llvm::vfs::ProxyFileSystem {
 public:
  explicit RecordingFiles(std::vector<Lookup>& lookups)
      : ProxyFileSystem(llvm::vfs::getRealFileSystem()), lookups_(lookups) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& name) override {
    const std::string path = name.str();
    if (isFolder(path)) return ProxyFileSystem::status(name);
    const auto file = openFileForRead(name);
    return file ? (*file)->status() : file.getError();
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine& name) override {
    const std::string path = name.str();
    const auto real = ProxyFileSystem::status(name);
    if (real && real->isDirectory()) return std::make_error_code(std::errc::is_a_directory);
    const auto [entry, isNew] = texts_.try_emplace(path);
    if (isNew) {
      if (real) entry->second = readText(path);
      lookups_.push_back({path, entry->second.has_value(), keyOf(entry->second.value_or(""))});
    }
    if (!real || !entry->second) return std::make_error_code(std::errc::no_such_file_or_directory);
    return std::make_unique<Text>(llvm::vfs::Status::copyWithNewSize(*real, entry->second->size()), *entry->second);
  }

 private:
  struct Text final : llvm::vfs::File {
    llvm::vfs::Status known;
    const std::string& text;

    Text(llvm::vfs::Status status, const std::string& content) : known(std::move(status)), text(content) {}
    llvm::ErrorOr<llvm::vfs::Status> status() override { return known; }
    llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const llvm::Twine& /*name*/, int64_t /*size*/,
                                                                 bool /*terminated*/, bool /*isVolatile*/) override {
      return llvm::MemoryBuffer::getMemBuffer(text, known.getName());
    }
    std::error_code close() override { return {}; }
  };

  std::vector<Lookup>& lookups_;
  std::map<std::string, std::optional<std::string>> texts_;
};

class FirstError final : public clang::DiagnosticConsumer {
 public:
  explicit FirstError(std::string& error) : error_(error) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override {
    if (level < clang::DiagnosticsEngine::Error || !error_.empty()) return;
    if (diagnostic.getLocation().isValid()) {
      const clang::PresumedLoc at = diagnostic.getSourceManager().getPresumedLoc(diagnostic.getLocation(), false);
      if (at.isValid()) error_ = std::string(at.getFilename()) + ":" + std::to_string(at.getLine()) + ": ";
    }
    llvm::SmallString<200> message;
    diagnostic.FormatDiagnostic(message);
    error_ += message.str();
  }

 private:
  std::string& error_;
};

class Export final : public clang::ASTFrontendAction {
 public:
  Export(LinkedProgram& program, std::vector<SourceFile>& files) : program_(program), files_(files) {}

 private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& /*compiler*/,
                                                        llvm::StringRef /*file*/) override {
    return std::make_unique<clang::ASTConsumer>();
  }
  void EndSourceFileAction() override {
    if (program_.error.empty()) exportUnit(getCompilerInstance().getASTContext(), program_, files_);
  }

  LinkedProgram& program_;
  std::vector<SourceFile>& files_;
};

ParseReply parse(const ParseRequest& request) {
  ParseReply reply;
  std::vector<const char*> arguments{CLANG_DRIVER, "-fsyntax-only", "-w", "-xc", "/dev/null"};
  for (const std::string& option : request.options) arguments.push_back(option.c_str());
  const std::unique_ptr<clang::CompilerInvocation> common = clang::createInvocationFromCommandLine(arguments);
  if (!common) throw std::runtime_error("Clang does not accept its options");
  common->getFrontendOpts().DisableFree = false;
  common->getDiagnosticOpts().ShowCarets = false;
  const auto files = llvm::makeIntrusiveRefCnt<clang::FileManager>(
      clang::FileSystemOptions{}, llvm::makeIntrusiveRefCnt<RecordingFiles>(reply.lookups));
  reply.files.push_back({request.sources.at(0), readText(request.sources[0])});
  for (const std::vector<std::string>& macros : request.variants) {
    LinkedProgram program;
    for (const std::string& source : request.sources) {
      const auto invocation = std::make_shared<clang::CompilerInvocation>(*common);
      invocation->getFrontendOpts().Inputs = {clang::FrontendInputFile(source, clang::Language::C)};
      for (const std::string& macro : macros) invocation->getPreprocessorOpts().addMacroDef(macro);
      clang::CompilerInstance compiler;
      compiler.setInvocation(invocation);
      compiler.createDiagnostics(new FirstError(program.error));
      compiler.setFileManager(files.get());
      Export action(program, reply.files);
      compiler.ExecuteAction(action);
    }
    reply.variants.push_back({program.error.empty() ? encode(program.syntax) : "", program.error});
  }
  return reply;
}

}  // namespace
}  // namespace cohort::cfa

int main(int argc, char** argv) try {
  using namespace cohort;
  if (argc != 3) throw std::runtime_error("cohort-clang is started by cohort");
  writeFile(argv[2], cfa::encode(cfa::parse(cfa::decode<cfa::ParseRequest>(readFile(argv[1])))));
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}

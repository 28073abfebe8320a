#include "core/rtl/yosys.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>

#include "core/base/files.hpp"
#include "core/base/process.hpp"
#include "core/base/text.hpp"

namespace cohort {
namespace {

// Nothing from the user is in the script: the design and the parameter values reach Yosys as Verilog.
constexpr const char* script =
    "read_verilog -sv -formal -defer -noblackbox design.sv wrapper.sv; hierarchy -simcheck -top cohort_space; "
    "proc -norom -noopt; write_rtlil design.il";
// Yosys turns a hierarchical reference into a new, undriven wire, with only this warning.
constexpr const char* hierarchicalReference = R"(Identifier .*\..* is implicitly declared)";

std::string wrapperFor(const std::string& top, const std::vector<ParameterValues>& instances) {
  std::string text = "module cohort_space;\n";
  for (size_t i = 0; i < instances.size(); ++i) {
    std::vector<std::string> overrides;
    for (const auto& [name, value] : instances[i]) {
      if (value != "0" && value != "1") text += fmt::format("parameter v{}_{} = {};\n", i, name, value);
      overrides.push_back(fmt::format(".{}({})", name, value));
    }
    text += fmt::format("{} {} v{}();\n", top, overrides.empty() ? "" : "#(" + join(overrides, ", ") + ")", i);
  }
  return text + "endmodule\n";
}

/// The text between Yosys's quotes, `like this'.
std::string_view firstQuoted(std::string_view message) {
  const std::string_view rest = message.substr(message.find('`') + 1);
  return rest.substr(rest.starts_with('\\'), rest.find('\'') - rest.starts_with('\\'));
}

[[noreturn]] void explain(const ProcessResult& result, const DesignSource& source, const std::string& top) {
  const size_t marker = result.output.rfind("ERROR: ");
  if (marker == std::string::npos)
    throw InputError(
        fmt::format("Yosys ended with status {}: {}", result.status,
                    trim(result.output.substr(result.output.size() - std::min<size_t>(result.output.size(), 300)))));
  const std::string_view tail = std::string_view(result.output).substr(result.output.rfind('\n', marker) + 1);
  const std::string_view line = tail.substr(0, tail.find('\n'));
  std::string cause = replaceAll(std::string(line.substr(line.find("ERROR: ") + 7)), "`\\", "`");
  SourcePosition position;
  if (const size_t file = line.find("design.sv:"); file != std::string_view::npos)
    position = source.origin(leadingNumber(line.substr(file + 10)));
  if (position.file.empty()) position = source.mention(firstQuoted(line)).value_or(source.locate(top, {}));
  if (cause.find("is implicitly declared") != std::string::npos)
    cause = fmt::format("{} is not declared here; hierarchical references are not supported", firstQuoted(line));
  throw InputError(position, cause);
}

}  // namespace

Yosys Yosys::find() {
  if (const char* chosen = std::getenv("YOSYS"); chosen && *chosen) {
    if (const auto path = findProgram(chosen)) return Yosys(*path);
    throw InputError(fmt::format("YOSYS is set to '{}', which is not a program", chosen));
  }
  for (const std::string& candidate : {executableFolder() + "/../yosys/bin/yosys", std::string("yosys")})
    if (const auto path = findProgram(candidate)) return Yosys(*path);
  throw InputError("Yosys was not found: install it (apt install yosys), or set YOSYS to its path");
}

std::string Yosys::fingerprint() const { return std::filesystem::canonical(path_).string() + " " + stampOf(path_); }

std::string Yosys::version() const {
  const std::string banner = runTool("Yosys", {path_, "-V"}, ".", {}).output;
  return std::string(trim(banner.substr(0, banner.find('(')))) + " at " + std::filesystem::canonical(path_).string();
}

std::string Yosys::elaborate(const DesignSource& source, const std::string& top,
                             const std::vector<ParameterValues>& instances, const Budget& budget) const {
  const TemporaryFolder folder;
  writeFile(folder.file("design.sv"), source.text() + "\n");
  writeFile(folder.file("wrapper.sv"), wrapperFor(top, instances));
  const ProcessResult result =
      runTool("Yosys", {path_, "-q", "-e", hierarchicalReference, "-p", script}, folder.path(), budget);
  if (result.status != 0) explain(result, source, top);
  std::string rtlil = readFile(folder.file("design.il"));
  // Yosys does not check its writes, and the disk may have had room again by the time it ended.
  if (!rtlil.ends_with("\nend\n") || rtlil.find(fmt::format("\nmodule {}\n", wrapperName)) == std::string::npos)
    throw InputError("Yosys wrote only part of its output; the disk with " + folderOf(folder.path()) + " may be full");
  return rtlil;
}

}  // namespace cohort

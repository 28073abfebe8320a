#include "core/rtl/yosys.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "core/base/files.hpp"
#include "core/base/process.hpp"
#include "core/base/text.hpp"
#include "core/rtl/rtlil.hpp"

namespace cohort {
namespace {

// Nothing from the user is in the script: the design and the parameter values reach Yosys as Verilog.
constexpr const char* verilogScript =
    "read_verilog -sv -formal -defer -noblackbox design.sv wrapper.sv; hierarchy -simcheck -top cohort_space";
constexpr const char* slangScript =
    "read_slang -j1 -Wnone --no-proc --relax-enum-conversions --allow-use-before-declare --unroll-limit 1000000 "
    "--single-unit design.sv wrapper.sv";
constexpr const char* scriptEnd = "; proc -norom -noopt; write_rtlil design.il";
// Yosys turns a hierarchical reference into a new, undriven wire, with only this warning.
constexpr const char* hierarchicalReference = R"(Identifier .*\..* is implicitly declared)";

std::string overridesOf(const ParameterValues& values) {
  std::vector<std::string> overrides;
  overrides.reserve(values.size());
  for (const auto& [name, value] : values) overrides.push_back(fmt::format(".{}({})", name, value));
  return overrides.empty() ? "" : "#(" + join(overrides, ", ") + ")";
}

std::string wrapperFor(const std::string& top, const std::vector<ParameterValues>& instances) {
  std::string text = "module cohort_space;\n";
  for (size_t i = 0; i < instances.size(); ++i) {
    for (const auto& [name, value] : instances[i]) {
      if (value != "0" && value != "1") text += fmt::format("parameter v{}_{} = {};\n", i, name, value);
    }
    text += fmt::format("{} {} v{}();\n", top, overridesOf(instances[i]), i);
  }
  return text + "endmodule\n";
}

std::string slangWrappersFor(const DesignSource& source, const std::string& top,
                             const std::vector<ParameterValues>& instances) {
  const std::vector<DeclaredParameter> declared = source.parameters(top);
  std::string text;
  for (size_t i = 0; i < instances.size(); ++i) {
    std::string fits;
    for (const auto& [name, value] : instances[i]) {
      const auto parameter = std::ranges::find(declared, name, &DeclaredParameter::name);
      if (parameter != declared.end() && !parameter->isType && !value.starts_with("'{"))
        fits += fmt::format("wire {0}{1} = {2}(dut.{1}) == ({3});", Yosys::fitsPrefix, name,
                            value.starts_with('-') ? "$signed" : "", value);
    }
    text += fmt::format("module cohort_space{}; {} {} dut(); {} endmodule\n", i, top, overridesOf(instances[i]), fits);
  }
  return text;
}

/// Its first error, which has the form `design.sv:3:14: error: cause`.
void explainSlang(std::string_view output, const DesignSource& source, const std::string& top) {
  if (output.find("No such command: read_slang") != std::string_view::npos) throw NoSlang();
  const size_t marker = output.find("error: ");
  if (marker == std::string_view::npos) return;
  const std::string_view tail = output.substr(output.rfind('\n', marker) + 1);
  const std::string_view line = tail.substr(0, tail.find('\n'));
  const std::string cause(line.substr(line.find("error: ") + 7));
  throw InputError(
      line.starts_with("design.sv:") ? source.origin(leadingNumber(line.substr(10))) : source.locate(top, {}),
      (cause.starts_with("expected") ? "syntax error: " : "") + cause);
}

/// Yosys makes a free wire of a misspelt name. In a temporal assertion that is never what was meant.
void refuseUndeclaredOperands(std::string_view warnings, const DesignSource& source) {
  std::vector<std::string_view> lines;
  for (const std::string_view warning : split(warnings, '\n')) {
    if (!warning.starts_with("design.sv:") || !warning.ends_with("is implicitly declared.")) continue;
    if (lines.empty()) lines = split(source.text(), '\n');
    const size_t line = leadingNumber(warning.substr(10));
    const size_t sampler = line > 0 && line <= lines.size() ? lines[line - 1].find(markPrefix) : std::string_view::npos;
    const std::string_view name = warning.substr(warning.find('`') + 2, warning.rfind('\'') - warning.find('`') - 2);
    if (sampler != std::string_view::npos &&
        lines[line - 1].find(fmt::format("{}[", samplerSuffix), sampler) != std::string_view::npos &&
        lines[line - 1].find(name, sampler) != std::string_view::npos)
      throw NotUnderstood(source.origin(line), fmt::format("{} is not declared", name));
  }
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
  // A derived module's name holds its parameters, which would make one fault a different message in each variant.
  for (size_t at = 0; (at = cause.find("`$paramod", at)) != std::string::npos; ++at) {
    const size_t length = std::min(cause.find("' ", at), cause.rfind('\'')) - at - 1;
    cause.replace(at + 1, length, rtlil::declaredName(cause.substr(at + 1, length)));
  }
  SourcePosition position;
  if (const size_t file = line.find("design.sv:"); file != std::string_view::npos)
    position = source.origin(leadingNumber(line.substr(file + 10)));
  if (position.file.empty()) position = source.mention(firstQuoted(line)).value_or(source.locate(top, {}));
  if (cause.find("is implicitly declared") != std::string::npos)
    throw NotUnderstood(position, fmt::format("{} is not declared here", firstQuoted(line)));
  if (cause.find("is a blackbox") != std::string::npos)
    throw InputError(
        position,
        fmt::format("{} is a black box; list it under \"free_outputs\" to leave its outputs free", firstQuoted(line)));
  if (cause.find("syntax error") != std::string::npos || source.hasDataTypes()) throw NotUnderstood(position, cause);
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
  const bool slang = source.reader() == Reader::Slang;
  writeFile(folder.file("wrapper.sv"), slang ? slangWrappersFor(source, top, instances) : wrapperFor(top, instances));
  std::string script = slang ? slangScript : verilogScript;
  for (size_t i = 0; slang && i < instances.size(); ++i) script += fmt::format(" --top cohort_space{}", i);
  // `read_slang` only shows its errors in the full log.
  std::vector<std::string> command{path_, "-e", hierarchicalReference, "-p", script + scriptEnd};
  if (!slang) command.emplace_back("-q");
  const ProcessResult result = runTool("Yosys", command, folder.path(), budget);
  if (result.status != 0 && slang) explainSlang(result.output, source, top);
  if (result.status != 0) explain(result, source, top);
  if (!slang) refuseUndeclaredOperands(result.output, source);
  std::string rtlil = readFile(folder.file("design.il"));
  // Yosys does not check its writes, and the disk may have had room again by the time it ended.
  if (!rtlil.ends_with("\nend\n") || rtlil.find(fmt::format("\nmodule {}", wrapperName)) == std::string::npos)
    throw InputError("Yosys wrote only part of its output; the disk with " + folderOf(folder.path()) + " may be full");
  return rtlil;
}

}  // namespace cohort

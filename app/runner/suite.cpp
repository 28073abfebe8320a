#include "app/runner/suite.hpp"

#include <fmt/chrono.h>
#include <sha2.h>

#include <bit>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "core/base/bytes.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "storage/store.hpp"

namespace cohort {
namespace {

constexpr const char* attachmentName = "suite";
constexpr const char* indexName = "suite.json";

constexpr std::string_view harness = R"(/* Replays one test, which it reads from standard input:
     gcc -std=gnu11 -fwrapv FLAGS --coverage SOURCES harness.c -o replay && ./replay < test-1.xml
   suite.json has the flags of each variant. The exit status is 1 if the test reaches an error. */
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Every end goes through exit(), so that coverage is written. */
static void stop(int cause) { exit(cause == SIGALRM ? 0 : 1); }

static unsigned long long next(void) {
  char line[256];
  unsigned long long value;
  while (fgets(line, sizeof line, stdin))
    if (sscanf(line, " <input>%llu", &value) == 1) return value;
  exit(0);
}

__attribute__((weak)) void __VERIFIER_assume(int condition) { if (!condition) exit(0); }
__attribute__((weak)) void __VERIFIER_assert(int condition) { if (!condition) exit(1); }
__attribute__((weak)) void assert(int condition) { if (!condition) exit(1); }
__attribute__((weak)) void reach_error(void) { exit(1); }
__attribute__((weak)) void __VERIFIER_error(void) { exit(1); }

static void guard(void) {
  signal(SIGABRT, stop);
  signal(SIGFPE, stop);
  signal(SIGSEGV, stop);
  signal(SIGALRM, stop);
  alarm(2); /* for runs that never end */
}
)";

constexpr std::array<std::pair<const char*, const char*>, 14> usualInputs{{{"bool", "_Bool"},
                                                                           {"char", "char"},
                                                                           {"uchar", "unsigned char"},
                                                                           {"short", "short"},
                                                                           {"ushort", "unsigned short"},
                                                                           {"int", "int"},
                                                                           {"uint", "unsigned"},
                                                                           {"long", "long"},
                                                                           {"ulong", "unsigned long"},
                                                                           {"longlong", "long long"},
                                                                           {"ulonglong", "unsigned long long"},
                                                                           {"size_t", "size_t"},
                                                                           {"float", "float"},
                                                                           {"double", "double"}}};

std::string harnessFor(const Project& project, const Suite& suite) {
  std::string common = std::string(harness) + "\n";
  // Dead code may call functions that the model never sees.
  std::map<std::string, std::string> inputs = suite.inputTypes;
  for (const auto& [suffix, type] : usualInputs) inputs.emplace(std::string("__VERIFIER_nondet_") + suffix, type);
  for (const auto& [name, type] : inputs)
    common += fmt::format("__attribute__((weak)) {0} {1}(void) {{ return ({0})next(); }}\n", type, name);
  if (project.entry == "main") return common + "\n__attribute__((constructor)) static void start(void) { guard(); }\n";
  std::string reads;
  std::vector<std::string> names;
  for (const std::string& type : suite.parameterTypes) {
    names.push_back("p" + std::to_string(names.size()));
    reads += fmt::format("  {0} {1} = ({0})next();\n", type, names.back());
  }
  return fmt::format(
      "{0}\nvoid {1}({2});\n__attribute__((weak)) int main(void) {{ return 0; }}\n"
      "__attribute__((constructor)) static void start(void) {{\n  guard();\n{3}  {1}({4});\n  exit(0);\n}}\n",
      common, project.entry, join(suite.parameterTypes, ", "), reads, join(names, ", "));
}

std::string xmlText(const std::string& text) {
  return replaceAll(replaceAll(replaceAll(text, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
}

std::string xmlHead(std::string_view root) {
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"no\"?>\n<!DOCTYPE {0} PUBLIC \"+//IDN sosy-lab.org//DTD "
      "test-format {0} 1.1//EN\" \"https://sosy-lab.org/test-format/{0}-1.1.dtd\">\n",
      root);
}

std::string metadataOf(const Project& project, const Suite& suite) {
  const std::string program = readFile(project.sources[0]);
  std::array<char, SHA256_DIGEST_STRING_LENGTH> digest{};
  SHA256Data(reinterpret_cast<const uint8_t*>(program.data()), program.size(), digest.data());
  const std::array<std::pair<const char*, std::string>, 8> elements{
      {{"sourcecodelang", "C"},
       {"producer", "Cohort " COHORT_VERSION},
       {"specification", fmt::format("COVER( init({}()), FQL({}) )", project.entry, suite.query)},
       {"programfile", project.sources[0]},
       {"programhash", digest.data()},
       {"entryfunction", project.entry},
       {"architecture", project.dataModel == DataModel::Ilp32 ? "32bit" : "64bit"},
       {"creationtime", fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)))}}};
  std::string text = xmlHead("test-metadata") + "<test-metadata>\n";
  for (const auto& [name, content] : elements) text += fmt::format("  <{0}>{1}</{0}>\n", name, xmlText(content));
  return text + "</test-metadata>\n";
}

void writeTexts(ByteWriter& out, const std::vector<std::string>& texts) {
  out.number(texts.size());
  for (const std::string& text : texts) out.text(text);
}

std::vector<std::string> readTexts(ByteReader& in) {
  std::vector<std::string> texts(in.count());
  for (std::string& text : texts) text = in.text();
  return texts;
}

}  // namespace

void noteInputTypes(const cfa::Automaton& program, Suite& suite) {
  const auto typeOf = [&](cfa::VariableId id) {
    const cfa::Scalar type = program.variables[id].type;
    return type == cfa::boolType
               ? "_Bool"
               : fmt::format("{}int{}_t", type.isSigned ? "" : "u", std::bit_ceil(std::max<unsigned>(8, type.width)));
  };
  suite.parameterTypes.clear();
  for (const cfa::VariableId id : program.parameters) suite.parameterTypes.push_back(typeOf(id));
  for (const cfa::Edge& edge : program.edges)
    if (edge.kind == cfa::EdgeKind::Input && edge.site != cfa::none)
      suite.inputTypes[program.sites[edge.site].detail] = typeOf(edge.assignments[0].variable);
}

void addTestCompFiles(const Project& project, Suite& suite) {
  nlohmann::ordered_json index{{"format", 1}, {"goals", suite.query}, {"sources", project.sources}};
  nlohmann::json flagsByVariant = nlohmann::json::object();
  for (const auto& [variant, macros] : suite.macros) {
    nlohmann::json& flags = flagsByVariant[variant] = {project.dataModel == DataModel::Ilp32 ? "-m32" : "-m64"};
    for (const std::string& folder : project.includeFolders) flags.push_back("-I" + folder);
    for (const std::string& macro : macros) flags.push_back("-D" + macro);
  }
  index["flags"] = flagsByVariant;
  index["tests"] = nlohmann::ordered_json::array();
  for (const SuiteTest& test : suite.tests) {
    const std::string name = fmt::format("test-{}.xml", index["tests"].size() + 1);
    std::string text = xmlHead("testcase") + (test.coversError ? "<testcase coversError=\"true\">\n" : "<testcase>\n");
    for (const std::string& input : test.inputs) text += "  <input>" + input + "</input>\n";
    suite.files[name] = text + "</testcase>\n";
    index["tests"].push_back({{"file", name}, {"variants", test.variants}, {"goals", test.goals}});
  }
  suite.files["metadata.xml"] = metadataOf(project, suite);
  suite.files["harness.c"] = harnessFor(project, suite);
  suite.files[indexName] = index.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

void writeSuite(const Suite& suite, const std::string& folder) {
  for (const auto& [name, content] : suite.files)
    if (name.find('/') != std::string::npos) throw InputError("the suite names a file outside its folder: " + name);
  makeFolders(folder);
  const std::string index = resolvePath(folder, indexName);
  const std::string earlier = isFile(index) ? readFile(index) : "";
  for (const auto& [name, content] : suite.files) writeFile(resolvePath(folder, name), content);
  for (const std::string_view quoted : split(earlier, '"')) {
    const std::string name(quoted);
    const bool isTest = name.starts_with("test-") && name.find('/') == std::string::npos &&
                        (name.ends_with(".xml") || name.ends_with(".sv") || name.ends_with(".vcd"));
    if (isTest && !suite.files.contains(name)) std::filesystem::remove(resolvePath(folder, name));
  }
}

void attachSuite(Store& store, const Suite& suite) {
  ByteWriter out;
  out.text(suite.query).number(suite.tests.size());
  for (const SuiteTest& test : suite.tests) {
    writeTexts(out, test.inputs);
    writeTexts(out, test.variants);
  }
  for (const auto& [name, content] : suite.files) out.text(name).text(content);
  store.putAttachment(attachmentName, out.bytes());
}

std::optional<Suite> suiteOfRun(Store& store, int64_t run) {
  const std::optional<std::string> bytes = store.attachment(run, attachmentName);
  if (!bytes) return std::nullopt;
  ByteReader in(*bytes);
  Suite suite{std::string(in.text())};
  suite.tests.resize(in.count());
  for (SuiteTest& test : suite.tests) test = {readTexts(in), readTexts(in)};
  while (!in.atEnd()) {
    std::string& content = suite.files[std::string(in.text())];
    content = in.text();
  }
  return suite;
}

size_t exportSuite(Store& store, int64_t run, const std::string& folder) {
  const std::optional<Suite> suite = suiteOfRun(store, run);
  if (!suite) throw InputError("this run has no test suite");
  writeSuite(*suite, folder);
  return suite->tests.size();
}

}  // namespace cohort

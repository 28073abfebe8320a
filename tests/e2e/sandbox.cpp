#include "sandbox.hpp"

#include <cstdio>
#include <nlohmann/json.hpp>

namespace cohort {

bool Sandbox::hasSlang() {
  const char* chosen = std::getenv("YOSYS");
  static const bool found =
      runProcess({findProgram(chosen ? chosen : "yosys").value_or("yosys"), "-q", "-p", "read_slang --version"})
          .output.find("No such command") == std::string::npos;
  return found;
}

void Sandbox::copyExample() const {
  for (const std::string name : {"fifo.sv", "cohort.json"}) write(name, readFile(SOURCE_ROOT "/examples/fifo/" + name));
}

ProcessResult Sandbox::cohort(std::vector<std::string> arguments, const std::vector<std::string>& before) const {
  arguments.insert(arguments.begin(), executableFolder() + "/cohort");
  arguments.insert(arguments.begin(), before.begin(), before.end());
  return runProcess(arguments, folder, Budget().slice(300));
}

CheckResult Sandbox::check(std::vector<std::string> arguments, const std::vector<std::string>& before) const {
  const std::string json = root.file("results.json");
  std::remove(json.c_str());
  arguments.insert(arguments.begin(), {"check", "--json", json});
  CheckResult result{cohort(arguments, before)};
  if (!isFile(json)) return result;
  const auto document = nlohmann::ordered_json::parse(readFile(json));
  for (const auto& row : document["results"]) {
    std::string cell;
    for (const auto& item : row["variant"].items()) cell += item.key() + "=" + item.value().dump() + " ";
    cell += row["property"].get<std::string>();
    result.verdicts[cell] = row["verdict"];
    result.origins[cell] = row["origin"];
  }
  return result;
}

}  // namespace cohort

// Path conditions need Z3, which takes longer to load than many checks take to run. So cohort hands the command line
// over to cohort-paths, which has its own pathsCommand and therefore never links this file.
#include <unistd.h>

#include <system_error>

#include "app/cli/tests_command.hpp"
#include "core/base/files.hpp"
#include "core/base/process.hpp"

namespace cohort {

int pathsCommand(const Arguments& arguments, const TestsArguments& /*tests*/, const StopFlag& /*stop*/) {
  const std::string program = executableFolder() + "/cohort-paths";
  if (!isFile(program))
    throw InputError("--ltl and --endless need cohort-paths: install the package cohort-c, or build with libz3-dev");
  std::vector<std::string> command = arguments.commandLine;
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  execv(program.c_str(), words.data());
  throw InputError({program}, "cannot run: " + std::generic_category().message(errno));
}

}  // namespace cohort

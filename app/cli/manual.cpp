#include "app/cli/manual.hpp"

#include <fmt/core.h>

#include <cadical.hpp>

#include "app/cli/arguments.hpp"
#include "core/base/text.hpp"
#include "core/rtl/yosys.hpp"

namespace cohort {
namespace {

constexpr const char* manualStart = R"(.TH COHORT 1 "" "Cohort )" COHORT_VERSION R"(" "User Commands"
.SH NAME
cohort \- verify every variant of a parameterized design
.SH SYNOPSIS
.B cohort
.I command
.RI [ options ]
.SH DESCRIPTION
Cohort proves or refutes every property of every variant of a design, says which parameters decide each,
and after an edit redoes only what the edit touched.
A design is a project file, its folder, or source files.
.SH COMMANDS
)";

constexpr const char* manualEnd = R"(.SH EXIT STATUS
.TP
.B 0
All is as expected.
.TP
.B 1
An assertion fails that was not expected to, or the assumptions admit no run.
.TP
.B 2
Bad input or usage, or a variant that does not elaborate.
.TP
.B 3
None of these, but something is unknown or the run was stopped.
.SH ENVIRONMENT
.TP
.B YOSYS
The Yosys to use.
.TP
.B TMPDIR
Where temporary files go.
.SH FILES
.TP
.I cohort.json
The project.
.TP
.I .cohort/store.db
Results and hints, beside the project.
.SH SEE ALSO
The full manual is in
.I share/doc/cohort
and the examples are in
.IR share/cohort/examples ,
both under the installation's prefix.
)";

std::string roff(const std::string& text) {
  return "\\&" + replaceAll(replaceAll(replaceAll(text, "\\", "\\e"), "-", "\\-"), "`", "\\(ga");
}

std::string engineWords() { return join({engineNames.begin(), engineNames.end()}, " "); }

std::string bashCompletion(const std::vector<CommandHelp>& commands) {
  std::string names;
  std::string cases;
  for (const CommandHelp& command : commands) {
    names += command.name + " ";
    std::string options;
    for (const OptionHelp& option : command.options)
      if (!option.isPositional()) options += join(option.names, " ") + " ";
    cases += fmt::format("      {}) words='{}--help' ;;\n", command.name, options);
  }
  return fmt::format(R"(_cohort() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words=
  if ((COMP_CWORD == 1)); then
    words='{}--help --version'
  elif [[ ${{COMP_WORDS[COMP_CWORD - 1]}} == --engine ]]; then
    words='{}'
  elif [[ $word == -* ]]; then
    case ${{COMP_WORDS[1]}} in
{}    esac
  fi
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -o default -F _cohort cohort
)",
                     names, engineWords(), cases);
}

std::string zshCompletion(const std::vector<CommandHelp>& commands) {
  std::string names;
  std::string cases;
  for (const CommandHelp& command : commands) {
    names += " " + shellWord(command.name + ":" + command.text);
    cases += "  " + command.name + ") _arguments '1:command:'";
    for (const OptionHelp& option : command.options) {
      if (option.isPositional()) continue;
      const std::string text = replaceAll(replaceAll(option.text, "]", "\\]"), ":", "\\:");
      for (const std::string& name : option.names) {
        const std::string value = name == "--engine" ? ":engine:(" + engineWords() + ")" : ":value:_files";
        cases += " " + shellWord("*" + name + "[" + text + "]" + (option.takesValue ? value : ""));
      }
    }
    cases += " '*:file:_files' ;;\n";
  }
  return fmt::format(
      "#compdef cohort\nlocal -a cohort_commands=({})\n((CURRENT == 2)) && {{ _describe command cohort_commands; "
      "return }}\n"
      "case $words[2] in\n{}esac\n",
      names, cases);
}

std::string fishCompletion(const std::vector<CommandHelp>& commands) {
  std::string out;
  for (const CommandHelp& command : commands) {
    out += fmt::format("complete -c cohort -n __fish_use_subcommand -f -a {} -d {}\n", command.name,
                       shellWord(command.text));
    for (const OptionHelp& option : command.options) {
      if (option.isPositional()) continue;
      out += fmt::format("complete -c cohort -n '__fish_seen_subcommand_from {}'", command.name);
      for (const std::string& name : option.names)
        out += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
      if (option.names[0] == "--engine") out += " -f -a " + shellWord(engineWords());
      out += (option.takesValue ? " -r -d " : " -d ") + shellWord(option.text) + "\n";
    }
  }
  return out;
}

}  // namespace

std::string versionText() {
  std::string yosys;
  try {
    yosys = Yosys::find().version();
  } catch (const InputError& error) {
    yosys = error.what();
  }
  return fmt::format("cohort {}\n{}\nCaDiCaL {}", COHORT_VERSION, yosys, CaDiCaL::Solver::version());
}

std::string manualPage(const std::vector<CommandHelp>& commands) {
  std::string page = manualStart;
  for (const CommandHelp& command : commands) {
    page += fmt::format(".SS cohort {}\n{}.\n", command.name, roff(command.text));
    for (const OptionHelp& option : command.options)
      page += fmt::format(".TP\n\\f{}{}\\fR{}\n{}\n", option.isPositional() ? 'I' : 'B', roff(join(option.names, ", ")),
                          option.takesValue && !option.isPositional() ? " \\fIvalue\\fR" : "", roff(option.text));
  }
  return page + manualEnd;
}

std::string completionScript(const std::string& shell, const std::vector<CommandHelp>& commands) {
  return shell == "bash"  ? bashCompletion(commands)
         : shell == "zsh" ? zshCompletion(commands)
                          : fishCompletion(commands);
}

}  // namespace cohort

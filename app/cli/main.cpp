#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <csignal>

#include "app/cli/commands.hpp"
#include "app/cli/manual.hpp"
#include "app/cli/tests_command.hpp"
#include "core/base/resources.hpp"
#include "core/plan/shards.hpp"

namespace cohort {
namespace {

StopFlag stopRequested = false;

void requestStop(int signal) {
  stopRequested = true;
  // A second Ctrl-C is impatience. Batch systems repeat their signals without meaning that.
  if (signal == SIGINT) std::signal(signal, SIG_DFL);
}

void addStoreOptions(CLI::App& command, Arguments& a) {
  command.add_option("design", a.inputs, "cohort.json or its folder (default: here), or source files");
  command.add_option("--store", a.store, "The store (default: .cohort/store.db beside the project)");
}

void addDesignOptions(CLI::App& command, Arguments& a) {
  addStoreOptions(command, a);
  command.add_option("--top", a.top, "The top module");
  command.add_option("-P,--parameter", a.parameters, "NAME=1,2,4 or NAME=1..8")->allow_extra_args(false);
  command.add_option("-D,--define", a.defines, "NAME or NAME=VALUE")->allow_extra_args(false);
  command.add_option("-I,--include", a.includeFolders, "A folder for `include")->allow_extra_args(false);
  command.add_option("--reset", a.reset, "An input to hold in the first step, such as rst or !rst_n");
  command.add_option("--entry", a.entry, "The C function to start from (default: main); its parameters are inputs");
  command.add_option("--data-model", a.dataModel, "For C: ILP32 or LP64 (default)")
      ->check(CLI::IsMember({"ILP32", "LP64"}).description(""));
  command.add_flag("--wrap-addresses", a.wrapsAddresses, "Memories ignore the address bits beyond their size");
  command.add_flag("--allow-python", a.allowsPython, "Run the Python in a .sby file");
  command.add_option("--where", a.where, "Only the variants that meet this expression");
  command.add_option("--tool-timeout", toolLimits().seconds, "Seconds for one run of Yosys or Clang (default: 3600)")
      ->check(CLI::Range(1e-3, 1e9).description(""));
}

void addSolvingOptions(CLI::App& command, Arguments& a) {
  std::vector<std::string> techniques;
  techniques.reserve(techniqueTable.size());
  for (const TechniqueInfo& technique : techniqueTable) techniques.emplace_back(technique.name);
  SolveOptions& solving = a.run.solving;
  command.add_option("--timeout", solving.secondsPerTarget, "Seconds per property (default: 60)")
      ->check(CLI::Range(1e-6, 1e9).description(""));
  command.add_option("--memory", solving.memoryMegabytes, "Megabytes in all (default: 3/4 of the machine's)")
      ->check(CLI::Range(size_t{0}, size_t{1} << 32).description(""));
  command.add_option("--engine", a.engine, "Default: auto")
      ->check(CLI::IsMember(std::vector<std::string>(engineNames.begin(), engineNames.end())));
  for (const bool on : {true, false})
    command
        .add_option(on ? "--on" : "--off", on ? a.switchedOn : a.switchedOff,
                    on ? "Switch techniques on" : "Switch techniques off")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::IsMember(techniques).description(""));
}

void addClusterOptions(CLI::App& command, ClusterArguments& a) {
  command.add_option("--shard", a.shard, "I/N: only part I of N, counted from 1");
  CLI::Option* slurm = command.add_option("--slurm", a.slurm, "Run this many shards as a Slurm job array")
                           ->check(CLI::Range(size_t{1}, Shard::maxCount).description(""));
  command.add_option("--sbatch", a.sbatch, "An option for sbatch, as in --sbatch=--partition=long")
      ->allow_extra_args(false)
      ->needs(slurm);
  command.add_option("--slurm-job", a.job)->group("");
}

void addPairOptions(CLI::App& command, Arguments& a) {
  command.add_option("property", a.property, "The property's name")->required();
  addDesignOptions(command, a);
  command.add_option("--variant", a.variant, "A=1,B=2: enough values to leave one variant");
  addSolvingOptions(command, a);
}

void addTestsOptions(CLI::App& command, Arguments& a, TestsArguments& tests) {
  addDesignOptions(command, a);
  command.add_option("--goals", tests.goals,
                     "For C: branches (default), blocks, pairs, triples, paths, an FQL query or a .prp file. For "
                     "hardware: covers, toggles, pairs, or sequences such as 'a -> b'");
  CLI::Option* goals = command.get_option("--goals");
  command.add_option("--ltl", tests.ltl, "For C: find the paths that meet this formula, and their conditions")
      ->excludes(goals);
  command.add_flag("--endless", tests.endless, "For C: find the runs that never end, and their conditions")
      ->excludes(goals);
  command.add_option("--depth", tests.depth, "With those: all paths with up to so many rounds of loops")
      ->check(CLI::Range(0, 1000).description(""));
  command.add_option("-o,--out", tests.out, "The folder for the suite (default: test-suite)");
  command.add_option("--json", a.json, "Write a row per goal to this file");
  command.add_option("-j,--jobs", a.run.jobs, "Threads (default: all cores)")
      ->check(CLI::Range(1, 1024).description(""));
  addSolvingOptions(command, a);
  command.add_option("--time-limit", tests.secondsPerVariant, "Seconds for all goals of one variant")
      ->check(CLI::Range(1e-3, 1e9).description(""));
  command.add_option("--exchange", tests.exchange, "What an analysis starts its turn with (default: graph)")
      ->check(CLI::IsMember(std::vector<std::string>(cfa::exchangeNames.begin(), cfa::exchangeNames.end())));
  command.add_flag_callback(
      "--no-reuse", [&] { a.run.reuse = false; }, "Take nothing from other variants or earlier runs");
  command.add_flag("--recheck", a.run.recheck, "Certify every verdict again");
  command.add_flag("--stats", a.statistics, "Count the nodes and refinements of reachability graphs");
}

std::vector<CommandHelp> helpOf(const CLI::App& app) {
  std::vector<CommandHelp> commands;
  for (const CLI::App* command : app.get_subcommands([](const CLI::App* c) { return !c->get_group().empty(); })) {
    CommandHelp& help = commands.emplace_back(CommandHelp{command->get_name(), command->get_description()});
    for (const CLI::Option* option : command->get_options()) {
      if (option->get_group().empty() || option == command->get_help_ptr()) continue;
      OptionHelp& entry = help.options.emplace_back(
          OptionHelp{.text = option->get_description(), .takesValue = option->get_items_expected_max() > 0});
      for (const std::string& name : option->get_snames()) entry.names.push_back("-" + name);
      for (const std::string& name : option->get_lnames()) entry.names.push_back("--" + name);
      if (entry.names.empty()) entry.names.push_back(option->get_name());
    }
  }
  return commands;
}

int run(int argc, char** argv) {
  Arguments a;
  a.commandLine.assign(argv, argv + argc);
  a.run.jobs = usableCores();
  a.run.solving.memoryMegabytes = defaultMegabytes();
  int status = statusAsExpected;
  CLI::App app("Cohort checks every variant of a parameterized design.", "cohort");
  app.set_version_flag("--version", versionText, "Show the versions of Cohort, Yosys and CaDiCaL");
  app.require_subcommand(1);
  const auto command = [&](const char* name, const char* help, auto action) -> CLI::App& {
    return *app.add_subcommand(name, help)->callback([&a, &status, action] {
      toolLimits().megabytes = a.run.solving.memoryMegabytes;
      status = action();
    });
  };

  CLI::App& check = command("check", "Check every property of every variant", [&] {
    return a.cluster.job.empty() ? checkCommand(a, stopRequested) : slurmJobCommand(a, stopRequested);
  });
  addDesignOptions(check, a);
  check.add_option("--property", a.run.properties, "Only the properties that match this glob");
  check.add_option("--json", a.json, "Write the results to this file");
  check.add_option("-j,--jobs", a.run.jobs, "Threads (default: all cores)")
      ->check(CLI::Range(1, 1024).description(""))
      ->each([&](const std::string&) { a.cluster.jobsGiven = true; });
  addSolvingOptions(check, a);
  check.add_flag_callback(
      "--no-reuse", [&] { a.run.reuse = false; }, "Solve every pair by itself");
  check.add_flag("--recheck", a.run.recheck, "Certify every verdict again");
  check.add_flag("--watch", a.watch, "Run again whenever a file is saved");
  check.add_flag("--stats", a.statistics, "Count the queries and cores of IC3 and CAR");
  check.add_option("--witness", a.witness, "For one property: write its AIGER trace or witness circuit");
  addClusterOptions(check, a.cluster);

  TestsArguments tests;
  addTestsOptions(command("tests", "Generate a test suite, and prove the other goals unreachable",
                          [&] { return testsCommand(a, tests, stopRequested); }),
                  a, tests);

  CLI::App& merge = command("merge", "Join the stores of shards into one run", [&] { return mergeCommand(a); });
  merge.add_option("stores", a.inputs, "The stores to read")->required();
  merge.add_option("--store", a.store, "The store to add to (default: .cohort/store.db)");
  merge.add_flag("--partial", a.cluster.partial, "Accept missing and unfinished shards");

  CLI::App& trace = command("trace", "Show the run that breaks an assertion or meets a cover",
                            [&] { return traceCommand(a, stopRequested); });
  addPairOptions(trace, a);
  trace.add_option("-o,--vcd", a.output, "Write all signals to this VCD file");
  trace.add_option("--testbench", a.testBench, "Also write a Verilog test bench that plays the trace");
  trace.add_flag("--all", a.allSignals, "Also show signals that the property does not depend on");

  CLI::App& certificate = command("certificate", "Write evidence for aigsim or certifaiger",
                                  [&] { return certificateCommand(a, stopRequested); });
  addPairOptions(certificate, a);
  certificate.add_option("-o,--output", a.output, "The file to write")->required();

  CLI::App& explain =
      command("explain", "Say exactly which variants break a property", [&] { return explainCommand(a); });
  explain.add_option("property", a.property, "The property's name, or a glob")->required();
  addDesignOptions(explain, a);
  explain.add_option("--variant", a.variant, "A=1,B=2: also list the nearest variants that pass");
  explain.add_option("--json", a.json, "Write the rules to this file");

  CLI::App& select = command("select", "Find the variants that meet requirements, and the trade-offs",
                             [&] { return selectCommand(a); });
  addDesignOptions(select, a);
  select.add_option("--require", a.required, "A property or a glob (default: all assertions)")->allow_extra_args(false);
  select.add_option("--cost", a.cost, "registers, gates, depth or one of the project's costs");
  select.add_option("--json", a.json, "Write the answer to this file");

  CLI::App& report =
      command("report", "Write a report of the latest results", [&] { return reportCommand(a, stopRequested); });
  addDesignOptions(report, a);
  report.add_option("--format", a.format, "html, pdf, md, csv, json or junit (default: by the file's extension)");
  report.add_option("-o,--output", a.output, "The file to write (default: standard output)");
  report.add_flag("--goals", a.goalRows, "Report the goals of cohort tests instead of the properties");

  addDesignOptions(command("gui", "Open the workbench", [&] { return guiCommand(a); }), a);

  CLI::App& init = command("init", "Write a project file from a design's parameters", [&] { return initCommand(a); });
  addDesignOptions(init, a);
  init.get_option("design")->required();
  init.add_option("-o,--output", a.output, "The file to write (default: cohort.json)");

  addDesignOptions(command("list", "Show the variants and properties", [&] { return listCommand(a, stopRequested); }),
                   a);

  CLI::App& diff = command("diff", "Show the verdicts that changed between two runs", [&] { return diffCommand(a); });
  addStoreOptions(diff, a);
  diff.add_option("--runs", a.runs, "Two run numbers (default: the last two)")->expected(2);

  CLI::App& store = command("store", "Show the store's size and runs, or prune it", [&] { return storeCommand(a); });
  addStoreOptions(store, a);
  store.add_option("--keep", a.runsKept, "Keep only this many runs of each project")
      ->check(CLI::Range(1, INT32_MAX).description(""));

  std::string shell;
  command("completion", "Print the completion script for a shell",
          [&] { return fmt::print("{}", completionScript(shell, helpOf(app))), statusAsExpected; })
      .add_option("shell", shell, "bash, zsh or fish")
      ->required()
      ->check(CLI::IsMember({"bash", "zsh", "fish"}).description(""));
  command("manual", "Print the manual page", [&] {
    return fmt::print("{}", manualPage(helpOf(app))), statusAsExpected;
  }).group("");

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? statusAsExpected : statusBadInput;
  }
  return status;
}

}  // namespace
}  // namespace cohort

int main(int argc, char** argv) try {
  std::signal(SIGINT, cohort::requestStop);
  std::signal(SIGTERM, cohort::requestStop);
  if (std::signal(SIGHUP, cohort::requestStop) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // under nohup
  std::signal(SIGXFSZ, SIG_IGN);  // so that the write fails, with a message
  const int status = cohort::run(argc, argv);
  if (std::fflush(stdout)) throw std::system_error(errno, std::generic_category(), "cannot write the output");
  return status;
} catch (const cohort::Interrupted&) {
  std::fputs("Stopped before there was an answer.\n", stderr);
  return cohort::statusUnknown;
} catch (const std::bad_alloc&) {
  std::fputs("error: out of memory\n", stderr);
  return cohort::statusBadInput;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return cohort::statusBadInput;
}

// Each command returns the exit status, or throws InputError.
#pragma once
#include "app/cli/arguments.hpp"

namespace cohort {

inline constexpr int statusAsExpected = 0;
inline constexpr int statusFailure = 1;
inline constexpr int statusBadInput = 2;
inline constexpr int statusUnknown = 3;

int checkCommand(const Arguments& arguments, const StopFlag& stop);
int traceCommand(const Arguments& arguments, const StopFlag& stop);
int certificateCommand(const Arguments& arguments, const StopFlag& stop);
int initCommand(const Arguments& arguments);
int listCommand(const Arguments& arguments, const StopFlag& stop);
int diffCommand(const Arguments& arguments);
int storeCommand(const Arguments& arguments);
int explainCommand(const Arguments& arguments);
int selectCommand(const Arguments& arguments);
int reportCommand(const Arguments& arguments, const StopFlag& stop);
int guiCommand(const Arguments& arguments);
int mergeCommand(const Arguments& arguments);
int slurmJobCommand(Arguments arguments, const StopFlag& stop);

/// Checks the workspace here, on Slurm, or one shard of it; for a shard, the workspace is narrowed to its variants.
RunResult runWhereAsked(const Arguments& arguments, Workspace& workspace, const RunOptions& options,
                        const StopFlag& stop, const std::function<void(const Progress&)>& onProgress);

/// Writes the competition's trace or certificate for the only pair of a checked workspace.
void writeWitness(const Arguments& arguments, Workspace& workspace, const std::string& property, const StopFlag& stop);

}  // namespace cohort

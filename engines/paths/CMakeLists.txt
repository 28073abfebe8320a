# Only cohort-paths links this, so that nothing else loads Z3.
find_path(Z3_INCLUDE z3++.h)
find_library(Z3_LIBRARY z3)
if(NOT Z3_INCLUDE OR NOT Z3_LIBRARY)
  message(WARNING "Z3 was not found, so this Cohort will not compute path conditions")
  return()
endif()
cohort_layer(paths engines/paths USES program LIBRARIES temporal ${Z3_LIBRARY})
target_include_directories(paths SYSTEM PRIVATE ${Z3_INCLUDE})

# Clang is linked into this executable alone, so that checking hardware never loads it.
find_path(CLANG_INCLUDE clang/AST/ASTContext.h HINTS /usr/lib/llvm-14/include)
find_library(CLANG_LIBRARY NAMES clang-cpp libclang-cpp.so.14 HINTS ${CLANG_INCLUDE}/../lib)
find_library(LLVM_LIBRARY NAMES LLVM-14 LLVM HINTS ${CLANG_INCLUDE}/../lib)
find_program(CLANG_DRIVER clang HINTS ${CLANG_INCLUDE}/../bin)
if(NOT CLANG_INCLUDE OR NOT CLANG_LIBRARY OR NOT LLVM_LIBRARY OR NOT CLANG_DRIVER)
  message(WARNING "Clang 14's libraries were not found, so this Cohort will not read C")
  return()
endif()

add_executable(cohort-clang main.cpp exporter.cpp)
target_include_directories(cohort-clang SYSTEM PRIVATE ${CLANG_INCLUDE})
target_compile_definitions(cohort-clang PRIVATE CLANG_DRIVER="${CLANG_DRIVER}")
# GCC 12 sees a null `this` in Clang's own inline functions.
target_compile_options(cohort-clang PRIVATE -O1 -Wno-nonnull)
target_link_libraries(cohort-clang PRIVATE program ${CLANG_LIBRARY} ${LLVM_LIBRARY})
add_dependencies(cohort cohort-clang)

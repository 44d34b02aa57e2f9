add_library(gavel_benchmark_support STATIC EXCLUDE_FROM_ALL selection.cpp timing.cpp)
target_link_libraries(gavel_benchmark_support PUBLIC gavel_test_support)

# Apart from the others, which are large: a program's peak memory is reported as at least that of its parent.
add_executable(speed_benchmark EXCLUDE_FROM_ALL speed.cpp cpu_time.cpp)
target_link_libraries(speed_benchmark PRIVATE gavel_preparation gavel_benchmark_support)
add_dependencies(speed_benchmark gavel)

add_subdirectory(load)
add_subdirectory(verdicts)

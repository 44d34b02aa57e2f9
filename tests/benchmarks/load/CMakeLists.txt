add_executable(load_benchmark EXCLUDE_FROM_ALL ../../workers/cluster.cpp)
gavel_sources(load_benchmark)
target_link_libraries(load_benchmark PRIVATE gavel_daemon_support gavel_benchmark_support)
add_dependencies(load_benchmark gavel)

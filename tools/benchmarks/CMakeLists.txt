find_package(benchmark REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(sources)
  add_executable(roofcast_benchmarks EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(roofcast_benchmarks PRIVATE cli benchmark::benchmark_main)
  target_compile_options(roofcast_benchmarks PRIVATE -O2)
  target_compile_definitions(roofcast_benchmarks PRIVATE ROOFCAST_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                         ROOFCAST_BINARY="${PROJECT_BINARY_DIR}/roofcast")
endif()

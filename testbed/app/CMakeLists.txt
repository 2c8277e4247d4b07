# The window. Most of its compile time goes to headers, so it has three units: one each for ImGui, JSON and CLI11.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
set(parsers ${sources})
list(FILTER parsers INCLUDE REGEX "/(main|settings|status)[.]cpp$")
list(REMOVE_ITEM sources ${parsers})

add_library(manybox-testbed-parsers OBJECT ${parsers} ../cli/arguments.cpp ../cli/stored_file.cpp)
target_link_libraries(manybox-testbed-parsers PRIVATE manybox-scenes CLI11::CLI11 nlohmann_json::nlohmann_json)
if(NOT MSVC)
    target_compile_options(manybox-testbed-parsers PRIVATE -Og) # Quick to compile matters more.
endif()

add_executable(manybox-testbed ${sources})
target_link_libraries(manybox-testbed PRIVATE manybox-testbed-parsers manybox-scenes manybox-window-libraries
    manybox-internals) # Of those, only the list of joints.
set_target_properties(manybox-testbed manybox-testbed-parsers PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

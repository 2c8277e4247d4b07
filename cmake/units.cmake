# MANYBOX_UNITS: compiles the sources of a folder together, since compilers and clang-tidy spend most of their time
# reading the same headers again.
#
# CMake's unity builds include their sources, which hides them from the warnings and checks that look only at the main
# file. A unit holds their text instead. One that fails is compiled source by source, which only takes longer: then rename
# what clashes, or add the source to this list.
set(separateSources
    # A macro, a pragma or a using-declaration would reach the sources that follow.
    src/base/file_system.cpp
    src/geometry/manifold_avx2.cpp
    src/model/step_frame.cpp
    src/particles/kernels_avx2.cpp
    src/particles/kernels_avx512.cpp
    src/solver/kernels_avx2.cpp
    src/solver/kernels_avx512.cpp
    src/step/wide_kernels_avx2.cpp
    src/tasks/processor_count.cpp
    src/tasks/thread.cpp
    testbed/app/status.cpp
    unit-test/base/lanes_test.cpp
    unit-test/differential/probe/defaults.cpp
    unit-test/faults/numbers_test.cpp
    unit-test/fuzz/recording_fuzzer.cpp
    unit-test/memory/heap.cpp
    unit-test/source/custom_build/game.cpp
    unit-test/support/main.cpp
    # Another source of the folder declares one of the same names.
    src/model/zones.cpp
    src/step/island_solve.cpp
    src/step/post_solve.cpp
    src/step/sleep_timers.cpp
    unit-test/differential/probe/joints.cpp
    unit-test/faults/mending_test.cpp
    unit-test/geometry/time_of_impact_test.cpp
    unit-test/memory/failing_tools_test.cpp)

# Puts one unit in the place of `members`, which are paths from the project's root, in `target`.
function(manybox_add_unit target members)
    list(GET members 0 first)
    cmake_path(GET first PARENT_PATH folder)
    string(MD5 digest "${members}")
    string(SUBSTRING ${digest} 0 8 digest)
    string(MAKE_C_IDENTIFIER "${folder}_${digest}" name)
    set(unit "${PROJECT_BINARY_DIR}/units/${name}.unit.cpp")

    set(whole "")
    foreach(member IN LISTS members)
        file(READ "${PROJECT_SOURCE_DIR}/${member}" text)
        # After an #undef, clang-tidy does not count a header as included twice.
        string(APPEND whole "#undef MANYBOX_NEXT_SOURCE\n#line 1 \"${member}\"\n${text}\n")
    endforeach()
    file(WRITE "${unit}.new" "${whole}")
    file(COPY_FILE "${unit}.new" "${unit}" ONLY_IF_DIFFERENT)
    file(REMOVE "${unit}.new")

    list(TRANSFORM members PREPEND "${PROJECT_SOURCE_DIR}/")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${members})
    get_target_property(sources ${target} SOURCES)
    list(REMOVE_ITEM sources ${members})
    set_property(TARGET ${target} PROPERTY SOURCES ${sources} "${unit}")
    # One source's local variable may have the name of another's function.
    set_source_files_properties("${unit}" TARGET_DIRECTORY ${target} PROPERTIES
        COMPILE_OPTIONS "$<IF:$<BOOL:${MSVC}>,-I,-iquote>${PROJECT_SOURCE_DIR}/${folder};-Wno-shadow")
endfunction()

# Makes the sources of `target` absolute, and lists those that may share a unit as paths from the project's root.
function(manybox_find_shareable target result)
    get_target_property(folder ${target} SOURCE_DIR)
    get_target_property(sources ${target} SOURCES)
    set(all "")
    set(shareable "")
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}" NORMALIZE OUTPUT_VARIABLE path)
        cmake_path(IS_PREFIX PROJECT_SOURCE_DIR "${path}" isOurs)
        cmake_path(IS_PREFIX PROJECT_BINARY_DIR "${path}" isGenerated)
        if(NOT path MATCHES "[.]cpp$" OR NOT EXISTS "${path}" OR NOT isOurs OR isGenerated)
            list(APPEND all "${source}")
            continue()
        endif()
        list(APPEND all "${path}")
        get_source_file_property(ownOptions "${path}" TARGET_DIRECTORY ${target} COMPILE_OPTIONS)
        get_source_file_property(ownMacros "${path}" TARGET_DIRECTORY ${target} COMPILE_DEFINITIONS)
        get_source_file_property(alone "${path}" TARGET_DIRECTORY ${target} SKIP_UNITY_BUILD_INCLUSION)
        cmake_path(RELATIVE_PATH path BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
        if(NOT ownOptions AND NOT ownMacros AND NOT alone AND NOT path IN_LIST separateSources)
            list(APPEND shareable "${path}")
        endif()
    endforeach()
    if(shareable)
        set_property(TARGET ${target} PROPERTY SOURCES ${all})
    endif()
    list(REMOVE_DUPLICATES shareable)
    set(${result} "${shareable}" PARENT_SCOPE)
endfunction()

function(manybox_compile_in_units target)
    manybox_find_shareable(${target} sources)
    set(groups "")
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH group)
        list(APPEND sourcesIn/${group} "${source}")
        list(APPEND groups "${group}")
    endforeach()

    list(REMOVE_DUPLICATES groups)
    foreach(group IN LISTS groups)
        list(LENGTH sourcesIn/${group} count)
        if(count GREATER 1)
            manybox_add_unit(${target} "${sourcesIn/${group}}")
        endif()
    endforeach()
    set(launcher bash "${PROJECT_SOURCE_DIR}/tools/compile_unit.sh" "${CMAKE_CXX_COMPILER}"
        ${CMAKE_CXX_COMPILER_LAUNCHER})
    set_target_properties(${target} PROPERTIES UNITY_BUILD OFF CXX_COMPILER_LAUNCHER "${launcher}")
endfunction()

function(manybox_compile_folder_in_units folder)
    get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        get_target_property(type ${target} TYPE)
        if(NOT type MATCHES "INTERFACE_LIBRARY|UTILITY")
            manybox_compile_in_units(${target})
        endif()
    endforeach()
    get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
    foreach(child IN LISTS children)
        manybox_compile_folder_in_units("${child}")
    endforeach()
endfunction()

if(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC" OR CMAKE_VERSION VERSION_LESS 3.21)
    message(FATAL_ERROR "MANYBOX_UNITS needs CMake 3.21, bash, and GCC or Clang.")
endif()
foreach(source IN LISTS separateSources)
    if(NOT EXISTS "${PROJECT_SOURCE_DIR}/${source}")
        message(WARNING "cmake/units.cmake lists ${source}, which does not exist.")
    endif()
endforeach()
manybox_compile_folder_in_units("${PROJECT_SOURCE_DIR}")

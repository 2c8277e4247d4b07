# With MANYBOX_DRD every test here runs under valgrind. CI runs only those labelled `short` that way.
if(NOT MANYBOX_THREADS)
    return()
endif()

set(detector "")
if(MANYBOX_DRD)
    find_program(MANYBOX_VALGRIND valgrind REQUIRED)
    set(detector "${MANYBOX_VALGRIND}" --tool=drd --fair-sched=yes --check-stack-var=yes --vex-guest-chase=no
        --error-exitcode=1 --quiet)
endif()

# Builds what these tests run, and no more.
add_custom_target(threading-tests)

function(manybox_add_threading_test name label program)
    add_dependencies(threading-tests ${program})
    if(detector)
        set(program $<TARGET_FILE:${program}>)
    endif()
    add_test(NAME ${name} COMMAND ${detector} ${program} ${ARGN})
    set_tests_properties(${name} PROPERTIES LABELS ${label} TIMEOUT 1800 FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endfunction()

function(manybox_add_threading_program program)
    add_executable(${program} ${ARGN})
    target_include_directories(${program} PRIVATE ..)
    target_link_libraries(${program} PRIVATE manybox manybox-internals)
endfunction()

file(GLOB tests CONFIGURE_DEPENDS *_test.cpp)
if(MANYBOX_DRD)
    list(FILTER tests EXCLUDE REGEX fibres_test) # DRD knows one stack for each thread.
endif()
target_sources(manybox-tests PRIVATE ${tests} crowd.cpp)
manybox_add_threading_test(threading unit manybox-tests "--source-file=*unit-test?threading?*_test.cpp")

manybox_add_threading_program(manybox-worker-allocations worker_allocations.cpp crowd.cpp)
manybox_add_threading_test(worker-allocations short manybox-worker-allocations)

if(NOT MANYBOX_DRD AND NOT MANYBOX_SANITIZE MATCHES "thread")
    return()
endif()

manybox_add_threading_program(manybox-planted-race planted_race.cpp)
manybox_add_threading_test(planted-race short manybox-planted-race)
set_tests_properties(planted-race PROPERTIES
    PASS_REGULAR_EXPRESSION "(Conflicting (load|store)|ThreadSanitizer: data race).*countCarelessly")
manybox_add_threading_test(planted-race-mended short manybox-planted-race mended)

# The steppers' other tests have a background thread too.
get_filename_component(realtime ../realtime ABSOLUTE)
target_sources(manybox-tests PRIVATE
    "${realtime}/contact_events_test.cpp" "${realtime}/pacing_test.cpp" "${realtime}/stepper_test.cpp")
set(slowCases "")
if(MANYBOX_DRD)
    set(slowCases "--test-case-exclude=*drawn at constant velocity") # 13,000 frames, which ThreadSanitizer plays
endif()
manybox_add_threading_test(races-in-steppers long manybox-tests "--source-file=*unit-test?realtime?*_test.cpp"
    ${slowCases})
manybox_add_threading_test(races-in-mid-step short manybox-tests "--test-case=background:*")

if(TARGET manybox-scenes)
    manybox_add_threading_program(manybox-scene-sweep scene_sweep.cpp)
    target_link_libraries(manybox-scene-sweep PRIVATE manybox-scenes)
    if(MANYBOX_DRD)
        manybox_add_threading_test(races-in-demo short manybox-scene-sweep 1 multithread_demo)
        # Watching stack variables, which DRD does not by default, takes many minutes on each of the largest scenes.
        list(REMOVE_ITEM detector --check-stack-var=yes)
        manybox_add_threading_test(races-in-scenes long manybox-scene-sweep 4000)
    else()
        manybox_add_threading_test(races-in-scenes long manybox-scene-sweep 30000)
    endif()
endif()

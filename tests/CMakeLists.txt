# One Catch2 program per module, from tests/<module>/. The target `tests` builds them all.

find_package(Catch2 REQUIRED)
add_custom_target(tests)
add_dependencies(tests mazewars)

get_property(modules GLOBAL PROPERTY MAZEWARS_MODULES)
foreach(module IN LISTS modules)
    file(GLOB sources CONFIGURE_DEPENDS ${module}/*.cpp)
    if(NOT sources)
        continue()
    endif()
    add_executable(test_${module} EXCLUDE_FROM_ALL ${sources})
    target_include_directories(test_${module} PRIVATE . ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(test_${module} PRIVATE mazewars_${module} Catch2::Catch2WithMain)
    if(module MATCHES "^(server|client|replay|screens)$")
        # These are tested at a Table, with the real server and clients.
        target_link_libraries(test_${module} PRIVATE mazewars_tools)
    endif()
    # Optimising assertions triples their compile time and gains nothing.
    target_compile_options(test_${module} PRIVATE -O0)
    set_target_properties(test_${module} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    add_dependencies(test_${module} resources)
    add_dependencies(tests test_${module})
    add_test(NAME ${module} COMMAND test_${module} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

# The language, warnings and sanitizers that every target is built with.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# Designated initializers may leave members at their defaults.
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    # Clang alone counts sign conversions under -Wconversion.
    add_compile_options(-Wno-sign-conversion)
    # Clang 19 reports libstdc++ 12's stable_sort for a deprecated call of its own. GCC checks ours.
    add_compile_options(-Wno-deprecated-declarations)
elseif(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports overlapping copies inside std::string's own operator+ (GCC bug 105329).
    add_compile_options(-Wno-restrict)
endif()
if(MAZEWARS_WERROR)
    add_compile_options(-Werror)
endif()

if(MAZEWARS_SANITIZE)
    add_compile_options(-O1 -g1 -fno-omit-frame-pointer -fsanitize=${MAZEWARS_SANITIZE}
                        -fno-sanitize-recover=all)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=${MAZEWARS_SANITIZE})
endif()

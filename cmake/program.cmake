# The throng program. All but its main() is a library, which its tests link too.
file(GLOB_RECURSE app_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/app/*.c")
list(FILTER app_sources EXCLUDE REGEX "/src/app/main\\.c$")

add_library(throng_app STATIC ${app_sources})
target_compile_definitions(throng_app PUBLIC _POSIX_C_SOURCE=200809L)
target_link_libraries(throng_app PUBLIC throng_objects PRIVATE throng_egl)

add_executable(throng_program src/app/main.c)
set_target_properties(throng_program PROPERTIES OUTPUT_NAME throng)
target_link_libraries(throng_program PRIVATE throng_app)

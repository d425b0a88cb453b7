# The throng program. All but its main() is a library, which its tests link too.
file(GLOB_RECURSE app_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/app/*.c")
list(FILTER app_sources EXCLUDE REGEX "/src/app/main\\.c$")
file(GLOB app_files CONFIGURE_DEPENDS src/app/builtin/*)

add_library(throng_app STATIC ${app_sources})
throng_embed(throng_app tg_app_files "${PROJECT_SOURCE_DIR}" ${app_files})
target_compile_definitions(throng_app PUBLIC _POSIX_C_SOURCE=200809L)
target_link_libraries(throng_app PUBLIC throng_objects PRIVATE throng_egl)

add_executable(throng_program src/app/main.c)
set_target_properties(throng_program PROPERTIES OUTPUT_NAME throng)
target_link_libraries(throng_program PRIVATE throng_app)
if(EXISTS "${PROJECT_SOURCE_DIR}/src/sim")
  target_compile_definitions(throng_program PRIVATE THRONG_HAS_SIM)
endif()

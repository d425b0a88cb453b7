# The library of the Python package: all of Throng's, and the parts of the program that bridge.c uses.
set_target_properties(throng_app PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
add_library(throng_python MODULE EXCLUDE_FROM_ALL bridge.c)
target_link_libraries(throng_python PRIVATE throng_objects throng_app)
set_target_properties(throng_python PROPERTIES PREFIX "" OUTPUT_NAME libthrong SUFFIX .so
                                               WINDOWS_EXPORT_ALL_SYMBOLS ON)
if(WIN32)
  set_target_properties(throng_python PROPERTIES SUFFIX .dll)
endif()
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF") # Another Throng in the process must not get our calls.
  target_link_options(throng_python PRIVATE LINKER:-Bsymbolic)
endif()

if(SKBUILD)
  find_package(Python REQUIRED COMPONENTS Interpreter)
  set(declarations "${CMAKE_CURRENT_BINARY_DIR}/_ffi.py")
  add_custom_command(OUTPUT "${declarations}"
                     COMMAND Python::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/declare.py" "${declarations}"
                     DEPENDS declare.py bridge.h "${PROJECT_SOURCE_DIR}/src/throng.h" VERBATIM)
  target_sources(throng_python PRIVATE "${declarations}")
  install(TARGETS throng_python DESTINATION throng COMPONENT python)
  install(FILES "${declarations}" DESTINATION throng COMPONENT python)
  install(TARGETS throng_program DESTINATION "${SKBUILD_SCRIPTS_DIR}" COMPONENT python)
endif()

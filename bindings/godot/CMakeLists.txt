# The GDExtension, as the folder addons/throng of the build. THRONG_GODOT is the engine's command.
set(addon "${PROJECT_BINARY_DIR}/addons/throng")
file(MAKE_DIRECTORY "${addon}")

add_custom_command(
  OUTPUT gdextension_interface.h
  COMMAND "${THRONG_GODOT}" --headless --quiet --dump-gdextension-interface
  COMMENT "Having Godot write its interface"
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS src/*.c)
add_library(throng_godot MODULE ${sources} gdextension_interface.h)
target_include_directories(throng_godot SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(throng_godot PRIVATE throng::static)
# The expression keeps a generator with several configurations from adding a folder.
set_target_properties(throng_godot PROPERTIES LIBRARY_OUTPUT_DIRECTORY "$<1:${addon}>")

# With one export, nothing in it can clash with the engine's own zlib, or with another extension.
if(WIN32)
  target_sources(throng_godot PRIVATE src/exports.def)
  set_target_properties(throng_godot PROPERTIES PREFIX "")
else()
  target_link_options(throng_godot PRIVATE
                      "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/src/exports.map")
endif()

configure_file(throng.gdextension "${addon}" COPYONLY)
configure_file("${PROJECT_SOURCE_DIR}/LICENSE" "${addon}" COPYONLY)

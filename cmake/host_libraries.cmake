# The libraries that hosts link: throng::static, throng::shared, and throng::throng for one of them.
include(GNUInstallDirs)

# A folder of its own keeps our internal headers off a host's include path.
configure_file(src/throng.h include/throng.h COPYONLY)

add_library(throng_shared SHARED)
target_link_libraries(throng_shared PRIVATE throng_objects)
# Releases only add to the interface, so the number in the library's name stays.
set_target_properties(throng_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
if(WIN32)
  # With `dllexport` in the objects, a host of the static library would export them too.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/throng.h)
  file(READ src/throng.h header)
  string(REGEX MATCHALL "\nTHRONG_API [^(]*" exports "${header}")
  list(TRANSFORM exports REPLACE ".*[ *\n]" "")
  list(JOIN exports "\n" exports)
  file(CONFIGURE OUTPUT generated/throng.def CONTENT "EXPORTS\n${exports}\n")
  target_sources(throng_shared PRIVATE "${PROJECT_BINARY_DIR}/generated/throng.def")
  set_target_properties(throng_shared PROPERTIES PREFIX "")
endif()

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_OBJCOPY)
  # Hidden symbols still clash in an archive, as our glad would with a host's. Merged into one
  # object they can be made local, provided that the objects hold machine code.
  set(merged "${PROJECT_BINARY_DIR}/generated/throng.o")
  target_compile_options(throng_objects PRIVATE -fno-lto)
  set_target_properties(throng_objects PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
  add_custom_command(
    OUTPUT "${merged}"
    COMMAND "${CMAKE_LINKER}" -r -o "${merged}" "$<TARGET_OBJECTS:throng_objects>"
    COMMAND "${CMAKE_OBJCOPY}" --localize-hidden "${merged}"
    DEPENDS throng_objects "$<TARGET_OBJECTS:throng_objects>"
    COMMENT "Merging the objects of the static library"
    COMMAND_EXPAND_LISTS VERBATIM)
  add_library(throng_static STATIC "${merged}")
else()
  add_library(throng_static STATIC $<TARGET_OBJECTS:throng_objects>)
endif()
target_link_libraries(throng_static PRIVATE ${system_libraries} ${reader_libraries})
if(THRONG_YAML)
  target_link_libraries(throng_static PRIVATE $<BUILD_INTERFACE:${YAML_LIBRARY}>
                                              $<INSTALL_INTERFACE:throng::yaml>)
endif()

foreach(type static shared)
  set_target_properties(throng_${type} PROPERTIES OUTPUT_NAME throng EXPORT_NAME ${type}
                                                  LINKER_LANGUAGE C)
  target_include_directories(
    throng_${type} INTERFACE "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>"
                             "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  add_library(throng::${type} ALIAS throng_${type})
  if(NOT THRONG_INSTALL)
    set_target_properties(throng_${type} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endforeach()
if(MSVC) # throng.lib is the DLL's import library.
  set_target_properties(throng_static PROPERTIES OUTPUT_NAME throng_static)
endif()

if(BUILD_SHARED_LIBS)
  add_library(throng::throng ALIAS throng_shared)
else()
  add_library(throng::throng ALIAS throng_static)
endif()

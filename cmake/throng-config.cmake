# find_package(throng) gives:
#   throng::shared  which needs no other development package
#   throng::static  where libyaml, expat and zlib are found
#   throng::throng  the shared one, or the static one if throng_USE_STATIC_LIBS is set
include("${CMAKE_CURRENT_LIST_DIR}/throng-shared.cmake")

find_package(Threads QUIET)
find_package(ZLIB QUIET)
find_package(EXPAT QUIET)
find_library(THRONG_YAML_LIBRARY yaml)
if(Threads_FOUND AND ZLIB_FOUND AND EXPAT_FOUND AND THRONG_YAML_LIBRARY)
  if(NOT TARGET throng::yaml)
    add_library(throng::yaml UNKNOWN IMPORTED)
    set_target_properties(throng::yaml PROPERTIES IMPORTED_LOCATION "${THRONG_YAML_LIBRARY}")
  endif()
  include("${CMAKE_CURRENT_LIST_DIR}/throng-static.cmake")
elseif(throng_USE_STATIC_LIBS)
  set(throng_FOUND FALSE)
  set(throng_NOT_FOUND_MESSAGE
      "The static library needs the development packages of libyaml, expat and zlib.")
  return()
endif()

if(NOT TARGET throng::throng)
  add_library(throng::throng INTERFACE IMPORTED)
  if(throng_USE_STATIC_LIBS)
    set_target_properties(throng::throng PROPERTIES INTERFACE_LINK_LIBRARIES throng::static)
  else()
    set_target_properties(throng::throng PROPERTIES INTERFACE_LINK_LIBRARIES throng::shared)
  endif()
endif()

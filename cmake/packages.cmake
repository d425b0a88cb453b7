# `cpack`: a .deb of each component on Linux, and elsewhere one zip.
set(CPACK_PACKAGE_CONTACT "The Throng authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "${PROJECT_DESCRIPTION}")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(CPACK_GENERATOR DEB)
else()
  set(CPACK_GENERATOR ZIP)
endif()

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libthrong0)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The shared library.")

set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME libthrong-dev)
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION
    "The header, the static library, the CMake package and the pkg-config file.")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS "libthrong0 (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SUGGESTS "throng-doc, libexpat1-dev, libyaml-dev, zlib1g-dev")

set(CPACK_DEBIAN_MANUAL_PACKAGE_NAME throng-doc)
set(CPACK_DEBIAN_MANUAL_DESCRIPTION "The manual and the examples.")
set(CPACK_DEBIAN_MANUAL_PACKAGE_ARCHITECTURE all)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME throng)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "The throng program.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS
    "throng-doc, libthrong-dev, libegl-mesa0 | libegl-vendor, libgl1-mesa-dri")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS "ffmpeg, graphviz")

# Release 0.1.0 had all these files in the one package `throng`.
foreach(component LIBRARY DEVELOPMENT)
  set(CPACK_DEBIAN_${component}_PACKAGE_REPLACES "throng (<< 0.2.0)")
  set(CPACK_DEBIAN_${component}_PACKAGE_BREAKS "throng (<< 0.2.0)")
endforeach()
include(CPack)

# `cmake --install`, and `cpack` for a .deb.
include(CMakePackageConfigHelpers)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/throng")

if(THRONG_PROGRAM)
  install(TARGETS throng_program)
endif()
foreach(type static shared)
  install(TARGETS throng_${type} EXPORT throng-${type})
  install(EXPORT throng-${type} NAMESPACE throng:: DESTINATION "${package_dir}")
endforeach()
install(FILES src/throng.h TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

write_basic_package_version_file(throng-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/throng-config.cmake "${PROJECT_BINARY_DIR}/throng-config-version.cmake"
        DESTINATION "${package_dir}")

# Paths from the file's own folder stay right under `cmake --install --prefix`.
file(RELATIVE_PATH include_from_pc "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
     "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/throng.pc.in throng.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/throng.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

if(top_level)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Throng authors")
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "${PROJECT_DESCRIPTION}")
  set(CPACK_PACKAGE_DESCRIPTION
      "The throng program, and the C library with its header, CMake package and\npkg-config file.")
  set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl-mesa0 | libegl-vendor, libgl1-mesa-dri")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg, graphviz, libexpat1-dev, libyaml-dev, zlib1g-dev")
  include(CPack)
endif()

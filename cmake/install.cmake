# The package. Its files find each other by relative paths, so that it can be installed under any
# prefix, and moved afterwards.

set(_package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/optdef")
configure_package_config_file(
  cmake/optdef-config.cmake.in optdef-config.cmake
  INSTALL_DESTINATION "${_package_dir}"
  PATH_VARS CMAKE_INSTALL_BINDIR CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_INCLUDEDIR
  NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(optdef-config-version.cmake COMPATIBILITY AnyNewerVersion)

foreach(kind BIN INCLUDE)
  file(RELATIVE_PATH pc_${kind} "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
       "${CMAKE_INSTALL_FULL_${kind}DIR}")
endforeach()
list(JOIN OPTDEF_SYSTEM_LIBRARIES " -l" _pc_libraries)
configure_file(cmake/optdef.pc.in optdef.pc @ONLY)

install(PROGRAMS "${OPTDEF_COMMAND}" TYPE BIN)
install(DIRECTORY "${OPTDEF_INCLUDE_DIR}/" TYPE INCLUDE)
foreach(library liboptdef.a ${OPTDEF_SHARED_FILE} ${OPTDEF_SONAME} liboptdef.so)
  install(FILES "${OPTDEF_LIBRARY_DIR}/${library}" TYPE LIB)
endforeach()
install(FILES "${PROJECT_BINARY_DIR}/optdef.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(
  FILES "${PROJECT_BINARY_DIR}/optdef-config.cmake"
        "${PROJECT_BINARY_DIR}/optdef-config-version.cmake" cmake/optdef-targets.cmake
        cmake/optdef-generate.cmake
  DESTINATION "${_package_dir}")

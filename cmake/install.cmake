# The package. Its files find each other by relative paths, so that it can be installed under any
# prefix, and moved afterwards.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(PROGRAMS "${_target_command}" TYPE BIN)
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES LICENSE-APACHE LICENSE-MIT DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/optdef")
foreach(file ${OPTDEF_STATIC_FILE} ${OPTDEF_IMPORT_FILE})
  install(FILES "${_library_dir}/${file}" TYPE LIB)
endforeach()
if(OPTDEF_SONAME)
  set(_shared_dir "${CMAKE_INSTALL_LIBDIR}")
  install(FILES "${_library_dir}/${OPTDEF_SONAME}" "${_library_dir}/liboptdef.so" TYPE LIB)
else()
  set(_shared_dir "${CMAKE_INSTALL_BINDIR}")
endif()
install(PROGRAMS "${_library_dir}/${OPTDEF_SHARED_FILE}" DESTINATION "${_shared_dir}")

# A cross-compiled package also has the build machine's command, for projects that are compiled on
# the same kind of machine.
set(_build_machine "${CMAKE_HOST_SYSTEM_NAME}-${CMAKE_HOST_SYSTEM_PROCESSOR}")
get_filename_component(_command_file "${_target_command}" NAME)
set(_installed_command "${CMAKE_INSTALL_BINDIR}/${_command_file}")
set(_installed_host_command "${_installed_command}")
if(_is_cross)
  get_target_property(_host_command optdef::command IMPORTED_LOCATION)
  get_filename_component(_host_file "${_host_command}" NAME)
  set(_host_dir "${CMAKE_INSTALL_LIBEXECDIR}/optdef/${_build_machine}")
  set(_installed_host_command "${_host_dir}/${_host_file}")
  get_filename_component(_host_command "${_host_command}" REALPATH)
  install(PROGRAMS "${_host_command}" DESTINATION "${_host_dir}" RENAME "${_host_file}")
endif()

set(_package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/optdef")
configure_package_config_file(
  cmake/optdef-config.cmake.in optdef-config.cmake
  INSTALL_DESTINATION "${_package_dir}"
  PATH_VARS _installed_command _installed_host_command _shared_dir CMAKE_INSTALL_LIBDIR
            CMAKE_INSTALL_INCLUDEDIR
  NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(optdef-config-version.cmake COMPATIBILITY ${_compatibility})
install(
  FILES "${PROJECT_BINARY_DIR}/optdef-config.cmake"
        "${PROJECT_BINARY_DIR}/optdef-config-version.cmake" cmake/optdef-targets.cmake
        cmake/optdef-generate.cmake
  DESTINATION "${_package_dir}")

# pkg-config has one module for each library, since -loptdef always takes the shared one.
foreach(path _installed_command CMAKE_INSTALL_INCLUDEDIR)
  cmake_path(ABSOLUTE_PATH ${path} BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" OUTPUT_VARIABLE full)
  file(RELATIVE_PATH _pc_${path} "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${full}")
endforeach()
list(TRANSFORM OPTDEF_STATIC_NEEDS REPLACE "^([^-].*)" "-l\\1" OUTPUT_VARIABLE _pc_static_needs)
list(JOIN _pc_static_needs " " _pc_static_needs)
set(_pc_shared_name optdef)
if(_rust_target MATCHES "-msvc$")
  set(_pc_shared_name optdef.dll)
endif()
foreach(module optdef optdef-static)
  configure_file(cmake/${module}.pc.in ${module}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${module}.pc"
          DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endforeach()

# CPack would make an empty archive in a build folder with brackets in its name.
if(is_top_level)
  set(_name optdef-${PROJECT_VERSION}-${_rust_target})
  set(_pack czf "${PROJECT_BINARY_DIR}/${_name}.tar.gz")
  if(WIN32)
    set(_pack cf "${PROJECT_BINARY_DIR}/${_name}.zip" --format=zip)
  endif()
  add_custom_target(
    archive
    COMMAND "${CMAKE_COMMAND}" -E rm -rf ${_name}
    COMMAND "${CMAKE_COMMAND}" -E env --unset=DESTDIR "${CMAKE_COMMAND}" --install .
            "$<$<BOOL:$<CONFIG>>:--config;$<CONFIG>>" --prefix "${PROJECT_BINARY_DIR}/${_name}"
    COMMAND "${CMAKE_COMMAND}" -E tar ${_pack} ${_name}
    WORKING_DIRECTORY "${PROJECT_BINARY_DIR}"
    COMMENT "Packing ${_name}"
    COMMAND_EXPAND_LISTS VERBATIM)
  add_dependencies(archive optdef_libraries optdef::command)
  if(TARGET optdef_target_command)
    add_dependencies(archive optdef_target_command)
  endif()
endif()

# Run by CPack on the staged files: what Debian's policy wants beyond a plain install.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()
set(prefix ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})
set(share ${prefix}/share)
set(doc ${share}/doc/cleave)
if(NOT EXISTS ${share}/man)
  message(FATAL_ERROR "The package needs its man pages. Install Python 3, then configure and build again.")
endif()

file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
file(RENAME ${doc}/LICENSE ${doc}/copyright)

file(WRITE ${share}/lintian/overrides/cleave "# They are linked statically, to keep start-up short.
cleave: embedded-library bzip2 *
cleave: embedded-library zlib *
# The programs and both libraries are one package.
cleave: package-name-doesnt-match-sonames *
cleave: link-to-shared-library-in-wrong-package *
# CPack always calls ldconfig from scripts of its own.
cleave: lacks-ldconfig-trigger *
cleave: maintscript-calls-ldconfig *
")
file(CHMOD ${share}/lintian/overrides/cleave PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)

# pkg-config's files go by architecture, which is one folder deeper.
if(CPACK_CLEAVE_TRIPLET AND EXISTS ${prefix}/lib/pkgconfig/cleave.pc)
  foreach(name cleave cleave_c)
    file(READ ${prefix}/lib/pkgconfig/${name}.pc settings)
    string(REPLACE "{pcfiledir}" "{pcfiledir}/.." settings "${settings}")
    file(WRITE ${prefix}/lib/pkgconfig/${name}.pc "${settings}")
  endforeach()
  file(MAKE_DIRECTORY ${prefix}/lib/${CPACK_CLEAVE_TRIPLET})
  file(RENAME ${prefix}/lib/pkgconfig ${prefix}/lib/${CPACK_CLEAVE_TRIPLET}/pkgconfig)
endif()

string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${doc}/changelog "cleave (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * Version ${CPACK_PACKAGE_VERSION}, packaged from the source tree.

 -- ${CPACK_PACKAGE_CONTACT}  ${now}
")
file(CHMOD ${doc}/changelog PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
file(GLOB pages ${share}/man/man1/*.1)
execute_process(COMMAND gzip -9n ${doc}/changelog ${pages} COMMAND_ERROR_IS_FATAL ANY)

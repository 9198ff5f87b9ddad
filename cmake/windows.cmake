# What every target needs on Windows.
# <windows.h> would otherwise take the names Polygon, Rectangle, min and max.
add_compile_definitions(NOGDI NOMINMAX)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # A batch of files has more sections than a plain object file holds.
  add_compile_options(-Wa,-mbig-obj)
  # GCC cannot align the stack of 64-bit Windows to more than 16 bytes, yet spills AVX vectors as though it had.
  add_compile_options(-Wa,-muse-unaligned-vector-move)
endif()
# No DLL of the compiler's is needed. The stack is as large as on Linux, for deep trees.
add_link_options(-static LINKER:--stack,8388608,--no-insert-timestamp)

# The programs and their manual share a folder.
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_INSTALL_BINDIR .)
  set(CMAKE_INSTALL_DOCDIR .)
endif()

# libarchive takes its random numbers from there.
set(system_libraries -lbcrypt)

# See src/platform/windows/utf8_paths.cpp. Whatever links the library needs this.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12.3)
  set(do_in _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
  set(library_link_options -Wl,--wrap=${do_in},--undefined=__wrap_${do_in})
endif()

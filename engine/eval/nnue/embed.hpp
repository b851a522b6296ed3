#pragma once

#include <string_view>

/// Builds a file into the program, and defines `embedded_NAME()` to return its bytes. It stands
/// outside any namespace. The assembler reads the file, so any build system will do.
#define AJEEB_EMBED(name, path)                                  \
  asm(".data\n"                                                  \
      ".globl ajeeb_" #name "_begin, ajeeb_" #name               \
      "_end\n"                                                   \
      "ajeeb_" #name                                             \
      "_begin:\n"                                                \
      ".incbin \"" path                                          \
      "\"\n"                                                     \
      "ajeeb_" #name                                             \
      "_end:\n"                                                  \
      ".text\n");                                                \
  extern const char name##_begin[] asm("ajeeb_" #name "_begin"); \
  extern const char name##_end[] asm("ajeeb_" #name "_end");     \
  static std::string_view embedded_##name() { return {name##_begin, name##_end}; }

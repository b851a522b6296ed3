#pragma once

// Low-level functions that posix/ and windows/ each implement for the rest of this folder. They
// also have their own child_process, control_socket, job_control, serial_port, tcp_peer and
// terminal.

#include <span>
#include <string>
#include <system_error>
#include <vector>

#include "bridge/platform/files.hpp"

namespace ajeeb::platform::native {

#ifdef _WIN32
inline constexpr bool is_windows = true;
#else
inline constexpr bool is_windows = false;
#endif

/// Creates the file if it is missing, with access for this user only.
[[nodiscard]] std::error_code write_file(const std::filesystem::path& path,
                                         std::string_view contents, Durability durability);
[[nodiscard]] std::error_code rename_over(const std::filesystem::path& from,
                                          const std::filesystem::path& to, Durability durability);
/// Flushes a file and its directory entry to the disk.
[[nodiscard]] std::error_code flush(const std::filesystem::path& path);

/// Sets up signals so that a request to end the process arrives as SIGINT or SIGTERM.
void prepare_signals();
/// The path of the running executable; empty if it is unknown.
[[nodiscard]] std::filesystem::path this_program();
[[nodiscard]] bool is_program(const std::filesystem::path& path);
/// Splits a command line by the system's quoting rules. Throws std::runtime_error.
[[nodiscard]] std::vector<std::string> split_command(const std::string& text);

/// Both block. They return the count of bytes, or 0 at the end of the stream.
[[nodiscard]] std::size_t read_some(int descriptor, std::span<char> block);
[[nodiscard]] std::size_t write_some(int descriptor, std::string_view bytes);
/// Whether the other end is known to be closed, without writing to it.
[[nodiscard]] bool reader_has_gone(int descriptor);

}  // namespace ajeeb::platform::native

#pragma once

// The small things that posix/ and windows/ each supply to the rest of this folder. They also have
// their own child_process, control_socket, job_control, serial_port, tcp_peer and terminal.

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

/// Makes the file if need be, for this user alone.
[[nodiscard]] std::error_code write_file(const std::filesystem::path& path,
                                         std::string_view contents, Durability durability);
[[nodiscard]] std::error_code rename_over(const std::filesystem::path& from,
                                          const std::filesystem::path& to, Durability durability);
/// Puts a file and its name on the disk.
[[nodiscard]] std::error_code flush(const std::filesystem::path& path);

/// Leaves SIGINT and SIGTERM as the usual ways in which the process is asked to end.
void prepare_signals();
/// Empty if the system does not say.
[[nodiscard]] std::filesystem::path this_program();
[[nodiscard]] bool is_program(const std::filesystem::path& path);
/// By the system's rules for quotes. Throws std::runtime_error.
[[nodiscard]] std::vector<std::string> split_command(const std::string& text);

/// Both block. They return the count of bytes, or 0 at the end of the stream.
[[nodiscard]] std::size_t read_some(int descriptor, std::span<char> block);
[[nodiscard]] std::size_t write_some(int descriptor, std::string_view bytes);
/// Whether the other end is known to be closed, without writing to it.
[[nodiscard]] bool reader_has_gone(int descriptor);

}  // namespace ajeeb::platform::native

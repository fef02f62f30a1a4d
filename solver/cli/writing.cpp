#include "cabs/solver/cli/writing.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <fstream>
#include <iostream>
#include <system_error>
#include <utility>

namespace cabs::cli {
namespace {

namespace fs = std::filesystem;

/// Removes a file that was left unfinished, without touching `errno`.
struct Draft {
  ~Draft() {
    const int cause = errno;
    unlink(path.c_str());
    errno = cause;
  }

  const fs::path& path;
};

}  // namespace

void write_standard_output(std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = ::write(STDOUT_FILENO, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(written);
    } else if (pollfd room = {STDOUT_FILENO, POLLOUT}; errno == EAGAIN) {
      poll(&room, 1, -1);
    } else if (errno != EINTR) {
      throw std::system_error(errno, std::generic_category(), "cannot write standard output");
    }
  }
}

bool Backlog::flush(std::chrono::milliseconds patience) {
  std::string text = std::exchange(text_, {});
  std::size_t written = 0;
  // A pipe that has room at all has room for PIPE_BUF bytes.
  for (pollfd room = {STDOUT_FILENO, POLLOUT}; written < text.size(); written += PIPE_BUF) {
    if (poll(&room, 1, static_cast<int>(patience.count())) == 0) break;
    write_standard_output(std::string_view(text).substr(written, PIPE_BUF));
  }
  text_ = std::move(text.erase(0, written));
  return text_.empty();
}

OutputFile::OutputFile(std::string name) : name_(std::move(name)), path_(name_) {
  std::error_code ignored;
  if (fs::equivalent(path_, "/dev/stdout", ignored)) name_.assign(1, '-');
  if (name_ == "-") return;
  const fs::file_status status = fs::status(path_, ignored);
  errno = name_.empty() ? ENOENT : EISDIR;
  if (!path_.has_filename() || fs::is_directory(status)) fail();
  if (fs::exists(status) && access(path_.c_str(), W_OK) != 0) fail();
  replaceable_ = !fs::exists(status) || fs::is_regular_file(status);
  if (!replaceable_) return;
  if (fs::exists(status)) path_ = fs::canonical(path_);  // a link stays, and its target is replaced
  draft_ = path_.parent_path() / fmt::format(".cabs-{}.tmp", getpid());
  const Draft draft = {draft_};
  if (!std::ofstream(draft_)) fail();
}

void OutputFile::write(const std::function<void(std::ostream&)>& writer) const {
  if (name_ == "-") {
    writer(std::cout);
    if (!std::cout.flush()) fail();
    return;
  }
  const Draft draft = {draft_};
  std::ofstream file(replaceable_ ? draft_ : path_, std::ios::binary);
  writer(file);
  file.close();
  if (!file) fail();
  if (!replaceable_) return;
  std::error_code ignored;
  if (const auto old = fs::status(path_, ignored); fs::exists(old))
    fs::permissions(draft_, old.permissions(), ignored);
  if (rename(draft_.c_str(), path_.c_str()) != 0) fail();
}

void OutputFile::fail() const {
  throw std::system_error(errno, std::generic_category(),
                          "cannot write " + (name_ == "-" ? "standard output" : name_));
}

}  // namespace cabs::cli

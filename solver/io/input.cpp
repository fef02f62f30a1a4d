#include "cabs/solver/io/input.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <boost/iostreams/concepts.hpp>
#include <boost/iostreams/device/file_descriptor.hpp>
#include <boost/iostreams/filter/bzip2.hpp>
#include <boost/iostreams/filter/gzip.hpp>
#include <boost/iostreams/filter/lzma.hpp>
#include <boost/iostreams/filtering_stream.hpp>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <sstream>
#include <system_error>

namespace cabs {
namespace {

namespace io = boost::iostreams;

constexpr std::size_t block_bytes = std::size_t{1} << 18U;
constexpr std::streamsize filter_bytes = 1 << 16;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

io::file_descriptor_source open_source(const std::string& path) {
  if (path == "-") return io::file_descriptor_source(STDIN_FILENO, io::never_close_handle);
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) throw InputError(path + ": this is a directory");
  // A pipe may have no writer yet.
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) throw InputError(path + ": " + std::generic_category().message(errno));
  return io::file_descriptor_source(descriptor, io::close_handle);
}

/// Passes a checkpoint while it waits for a pipe's writer.
class WatchedSource : public io::source {
 public:
  WatchedSource(const std::string& path, Checkpoint checkpoint)
      : file_(open_source(path)), checkpoint_(std::move(checkpoint)) {}

  std::streamsize read(char* bytes, std::streamsize most) {
    constexpr int milliseconds_between_checkpoints = 10;
    pollfd ready = {file_.handle(), POLLIN};
    for (int wait = 0; poll(&ready, 1, wait) <= 0; wait = milliseconds_between_checkpoints) {
      if (checkpoint_) checkpoint_();
    }
    return file_.read(bytes, most);
  }

 private:
  io::file_descriptor_source file_;
  Checkpoint checkpoint_;
};

}  // namespace

bool Input::is_packed(std::string_view path) {
  return path.ends_with(".gz") || path.ends_with(".xz") || path.ends_with(".bz2");
}

Input Input::open(const std::string& path, Checkpoint checkpoint) {
  auto stream = std::make_unique<io::filtering_istream>();
  if (path.ends_with(".gz")) stream->push(io::gzip_decompressor(), filter_bytes);
  if (path.ends_with(".xz")) stream->push(io::lzma_decompressor(), filter_bytes);
  if (path.ends_with(".bz2")) stream->push(io::bzip2_decompressor(), filter_bytes);
  stream->push(WatchedSource(path, checkpoint), filter_bytes);
  return {std::move(stream), path == "-" ? "standard input" : path, std::move(checkpoint)};
}

Input Input::from_text(std::string_view text, std::string name) {
  return {std::make_unique<std::istringstream>(std::string(text)), std::move(name)};
}

Input::Input(std::unique_ptr<std::istream> stream, std::string name, Checkpoint checkpoint)
    : stream_(std::move(stream)),
      name_(std::move(name)),
      checkpoint_(std::move(checkpoint)),
      buffer_(block_bytes + padding) {
  refill();
  if (unread().starts_with(byte_order_mark)) begin_ += byte_order_mark.size();
  if (unread().find('\0') != std::string_view::npos) {
    fail_at(1, "this is not plain text: save it as UTF-8, or give an archive its ending (.gz, .xz, .bz2)");
  }
}

Input::Input(Input&&) noexcept = default;
Input& Input::operator=(Input&&) noexcept = default;
Input::~Input() = default;

void Input::grow() {
  if (room() >= longest_line) fail_at(line_ + 1, "the line is longer than 1 GiB");
  if (3 * room() > memory_limit_) fail_at(line_ + 1, "the line is too long for the memory limit");
  buffer_.reserve(2 * room() + padding);
  buffer_.resize(2 * room() + padding);
}

void Input::refill() {
  std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
  end_ -= std::exchange(begin_, 0);
  if (end_ == room()) grow();
  while (end_ < room() && stream_->good()) {
    stream_->read(buffer_.data() + end_, static_cast<std::streamsize>(std::min(room() - end_, block_bytes)));
    end_ += static_cast<std::size_t>(stream_->gcount());
    // The stream swallows what the checkpoint has thrown inside it.
    if (checkpoint_ && !stream_->eof()) checkpoint_();
  }
  if (stream_->bad()) fail_at(0, "cannot be read to its end: the archive is cut off or damaged");
  drained_ = stream_->eof();
  buffer_[end_] = '\n';
  has_carriage_returns_ = unread().find('\r') != std::string_view::npos;
}

std::optional<std::string_view> Input::next_line() {
  for (;; refill()) {
    if (after_carriage_return_ && begin_ < end_) {
      if (buffer_[begin_] == '\n') ++begin_;
      after_carriage_return_ = false;
    }
    const std::string_view text = unread();
    const auto* ending = has_carriage_returns_
                             ? std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; })
                             : text.begin() + std::min(text.find('\n'), text.size());
    if (ending == text.end() && !drained_) continue;
    if (text.empty()) return std::nullopt;
    const std::string_view line(text.begin(), ending);
    after_carriage_return_ = ending != text.end() && *ending == '\r';
    begin_ = std::min(begin_ + line.size() + 1, end_);
    ++line_;
    return line;
  }
}

std::string_view Input::peek() { return unread().substr(0, block_bytes); }

void Input::finish() {
  for (begin_ = end_; !drained_; begin_ = end_) refill();
}

void Input::require_memory(std::size_t bytes, std::string_view what) const {
  const std::size_t left = memory_limit_ - std::min(memory_limit_, room() - block_bytes);
  if (bytes <= left) return;
  fail(fmt::format("{} does not fit in the {:.2f} MiB that the memory limit leaves for it", what,
                   std::ldexp(left, -20)));
}

void Input::fail_at(std::uint64_t line, std::string_view cause) const {
  throw InputError(line == 0 ? fmt::format("{}: {}", name_, cause)
                             : fmt::format("{}:{}: {}", name_, line, cause));
}

}  // namespace cabs

#pragma once

#include <filesystem>
#include <string>

namespace gavel {

/// A path of which there is one for each test. It holds only the text: std::filesystem::path also keeps each of its
/// parts, and takes eight times the memory.
class CompactPath {
public:
    CompactPath() = default;
    template <std::convertible_to<std::filesystem::path> Path>
    CompactPath(const Path& path) : text_(std::filesystem::path(path).native()) {}

    operator std::filesystem::path() const { return text_; }
    std::filesystem::path path() const { return text_; }

    std::filesystem::path parent_path() const { return path().parent_path(); }
    std::filesystem::path filename() const { return path().filename(); }
    std::filesystem::path stem() const { return path().stem(); }
    std::filesystem::path extension() const { return path().extension(); }
    bool has_extension() const { return path().has_extension(); }

    const std::string& native() const { return text_; }
    bool empty() const { return text_.empty(); }
    void clear() { text_.clear(); }

    bool operator==(const CompactPath&) const = default;

private:
    std::string text_;
};

}  // namespace gavel

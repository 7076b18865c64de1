#pragma once

#include "mazewars/base/files.hpp"

#include <map>

namespace mazewars::gateway {

struct PageFile {
    std::string content_type;
    Bytes body;
    bool gzipped = false;
    /// Lets a browser that has the file already skip the download.
    std::string etag;
};

/// The files of the browser client, from a fixed list of names. No request reaches the disk.
class WebPage {
public:
    static constexpr std::size_t max_file_bytes = std::size_t{32} * 1024 * 1024;

    static Result<WebPage> load(const Path& folder);

    /// `path` is a URL's, without its query. Null if there is no such file.
    [[nodiscard]] const PageFile* find(std::string_view path) const;

private:
    std::map<std::string, PageFile, std::less<>> files_;
};

} // namespace mazewars::gateway

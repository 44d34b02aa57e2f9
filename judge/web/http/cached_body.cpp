#include "judge/web/http/cached_body.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include "judge/cache/digest.hpp"
#include "judge/core/error.hpp"
#include "judge/core/text.hpp"

namespace gavel::web {
namespace {

/// As a whole gzip file, or as bare blocks that more may follow.
std::string deflate_text(std::string_view plain, bool is_whole) {
    constexpr int level = 4;
    constexpr int with_gzip_header = 16;
    constexpr std::size_t room_for_flush = 16;
    z_stream stream{};
    if (deflateInit2(&stream, level, Z_DEFLATED, is_whole ? MAX_WBITS + with_gzip_header : -MAX_WBITS, MAX_MEM_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> ending(&stream, deflateEnd);
    std::string packed(deflateBound(&stream, plain.size()) + room_for_flush, '\0');
    stream.next_in = reinterpret_cast<const Bytef*>(plain.data());
    stream.avail_in = plain.size();
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = packed.size();
    if (deflate(&stream, is_whole ? Z_FINISH : Z_SYNC_FLUSH) != (is_whole ? Z_STREAM_END : Z_OK) ||
        stream.avail_out == 0)
        throw JudgeError("a response could not be compressed");
    return packed.substr(0, stream.total_out);
}

std::string gzip(std::string_view plain) {
    return deflate_text(plain, /*is_whole=*/true);
}

/// RFC 1952: the parts go between the header of an empty file and its last block, before their checksum and size.
std::string gzip_of_parts(const BodyParts& parts) {
    constexpr std::size_t header_size = 10;
    constexpr std::size_t trailer_size = 8;
    static const std::string empty = gzip("");
    std::string packed = empty.substr(0, header_size);
    unsigned long checksum = 0;
    unsigned long size = 0;
    for (const auto& part : parts) {
        packed += part->deflated;
        checksum = crc32_combine(checksum, part->checksum, std::ssize(part->text));
        size += part->text.size();
    }
    packed += empty.substr(header_size, empty.size() - header_size - trailer_size);
    for (const unsigned long number : {checksum, size}) {
        for (const int shift : {0, 8, 16, 24}) packed += static_cast<char>(number >> shift);
    }
    return packed;
}

bool accepts_gzip(const Request& request) {
    for (const std::string& offer : split(lower_case(replace_all(request.header("accept-encoding"), " ", "")), ',')) {
        constexpr std::string_view weighted = "gzip;q=";
        if (offer == "gzip") return true;
        if (offer.starts_with(weighted)) return parse_number(offer.substr(weighted.size())).value_or(0) > 0;
    }
    return false;
}

}  // namespace

Response compressed(Response response, const Request& request, LazyGzip* kept) {
    constexpr std::size_t least_worth_packing = 32 << 10;
    // Another site could choose a part of the page, and learn the rest from the compressed size (BREACH).
    const std::string site = request.header("sec-fetch-site");
    if (response.body.size() < least_worth_packing || site.ends_with("-site") || !accepts_gzip(request))
        return response;
    if (kept != nullptr) std::call_once(kept->made, [&] { kept->bytes = gzip(response.body); });
    response.body = kept != nullptr ? kept->bytes : gzip(response.body);
    response.headers.insert({{"Content-Encoding", "gzip"}, {"Vary", "Accept-Encoding"}});
    return response;
}

BodyPart::BodyPart(std::string plain)
    : text(std::move(plain)),
      deflated(deflate_text(text, /*is_whole=*/false)),
      checksum(crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size())),
      digest(sha256(deflated)) {}

std::string joined_text(const BodyParts& parts) {
    std::string text;
    for (const auto& part : parts) text += part->text;
    return text;
}

CachedBody::CachedBody(std::string content_type, std::string head, BodyParts parts, std::string tail,
                       std::string timestamp)
    : parts_(std::move(parts)), content_type_(std::move(content_type)) {
    parts_.insert(parts_.begin(), std::make_shared<BodyPart>(std::move(head)));
    parts_.push_back(std::make_shared<BodyPart>(std::move(tail)));
    Key meaning;
    for (const auto& part : parts_) meaning.add(part->digest);
    tag_ = '"' + meaning.digest().substr(0, 24) + '"';
    if (!timestamp.empty()) parts_.insert(parts_.begin(), std::make_shared<BodyPart>(std::move(timestamp)));
    gzipped_ = std::make_shared<const std::string>(gzip_of_parts(parts_));
}

Response CachedBody::answer(const Request& request) const {
    Response response{304};
    if (request.header("if-none-match").find(tag_) == std::string::npos) {
        const bool is_packed = accepts_gzip(request);
        response = content(is_packed ? "" : joined_text(parts_), content_type_);
        if (is_packed) {
            response.shared_body = gzipped_;
            response.headers.emplace("Content-Encoding", "gzip");
        }
    }
    response.headers.insert(
        {{"ETag", "W/" + tag_}, {"Cache-Control", "private, no-cache"}, {"Vary", "Accept-Encoding"}});
    return response;
}

}  // namespace gavel::web

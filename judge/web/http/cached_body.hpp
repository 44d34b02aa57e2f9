#pragma once

#include <mutex>

#include "judge/web/http/message.hpp"

namespace gavel::web {

/// The gzip of a body that never changes, made when it is first wanted.
struct LazyGzip {
    std::once_flag made;
    std::string bytes;
};

/// `response` in gzip, if it is large and the client takes that.
Response compressed(Response response, const Request& request, LazyGzip* kept = nullptr);

/// A piece of a body, compressed and hashed on its own, so that the body's next version can use it again.
struct BodyPart {
    explicit BodyPart(std::string plain);

    std::string text;
    std::string deflated;
    unsigned long checksum;
    std::string digest;
};
using BodyParts = std::vector<std::shared_ptr<const BodyPart>>;

std::string joined_text(const BodyParts& parts);

/// A body that is sent many times.
class CachedBody {
public:
    /// It is `timestamp`, `head`, `parts` and `tail`. The ETag leaves out the first, so equal content has an equal tag.
    CachedBody(std::string content_type, std::string head, BodyParts parts, std::string tail,
               std::string timestamp = "");

    /// 304 if the client has it, and else the body, in gzip if the client takes that.
    Response answer(const Request& request) const;

private:
    BodyParts parts_;
    std::shared_ptr<const std::string> gzipped_;
    std::string content_type_;
    std::string tag_;
};

}  // namespace gavel::web

#pragma once

#include "sandbox/helper/cgroup.hpp"
#include "sandbox/helper/filter.hpp"
#include "sandbox/helper/identity.hpp"
#include "sandbox/helper/mounts.hpp"

namespace gavel::sandbox {

/// What all runs of a helper with namespaces share, in the order in which it must be made.
struct Site {
    explicit Site(const CgroupFolders& home)
        : cgroup(home), identity(enter_namespaces()), roots(!home.empty()), filter({.has_cgroup = !home.empty()}) {
        filter.install_shared_part();
    }

    HelperCgroup cgroup;
    Identity identity;
    Roots roots;
    Filter filter;
};

}  // namespace gavel::sandbox

#pragma once

namespace fixstep {

/// Room for a value that is always written before it is read, where clearing it first would cost too much.
template <class Value>
union Unset {
    Unset() {}  // NOLINT(*-use-equals-default)
    Value value;
};

}  // namespace fixstep

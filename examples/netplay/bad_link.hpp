#pragma once

// An ENet connection on loopback that delays, loses and reorders what it sends, as a bad network would.

#include <enet/enet.h>

#include <chrono>
#include <cstddef>
#include <map>
#include <memory>
#include <random>
#include <span>
#include <stdexcept>
#include <vector>

class BadLink {
public:
    using Clock = std::chrono::steady_clock;

    /// Listens on a free port of 127.0.0.1.
    explicit BadLink(uint32_t seed) : random_(seed) {
        const ENetAddress address = loopback(ENET_PORT_ANY);
        host_.reset(enet_host_create(&address, 1, 1, 0, 0));
        if (!host_) throw std::runtime_error("cannot open a port on 127.0.0.1");
    }

    [[nodiscard]] uint16_t port() const { return host_->address.port; }

    void connect(uint16_t to_port) {
        const ENetAddress address = loopback(to_port);
        enet_host_connect(host_.get(), &address, 1, 0);
    }

    [[nodiscard]] bool is_connected() const { return peer_ != nullptr; }

    void send(std::span<const std::byte> packet, Clock::duration longest_delay) {
        if (random_() % 5 == 0) return;
        const Clock::duration delay = longest_delay * static_cast<int>(25 + random_() % 76) / 100;
        delayed_.emplace(Clock::now() + delay, std::vector(packet.begin(), packet.end()));
    }

    /// Sends what is due, waits up to a millisecond, and calls `receive(bytes)` on each packet that has come.
    template <class Receive>
    void poll(const Receive& receive) {
        for (; !delayed_.empty() && delayed_.begin()->first <= Clock::now(); delayed_.erase(delayed_.begin())) {
            const std::vector<std::byte>& bytes = delayed_.begin()->second;
            if (!is_connected()) continue;
            ENetPacket* const packet = enet_packet_create(bytes.data(), bytes.size(), ENET_PACKET_FLAG_UNSEQUENCED);
            if (enet_peer_send(peer_, 0, packet) != 0) enet_packet_destroy(packet);
        }
        ENetEvent event{};
        for (enet_uint32 wait = 1; enet_host_service(host_.get(), &event, wait) > 0; wait = 0) {
            if (event.type == ENET_EVENT_TYPE_CONNECT) peer_ = event.peer;
            if (event.type == ENET_EVENT_TYPE_DISCONNECT) peer_ = nullptr;
            if (event.type != ENET_EVENT_TYPE_RECEIVE) continue;
            receive(std::as_bytes(std::span(event.packet->data, event.packet->dataLength)));
            enet_packet_destroy(event.packet);
        }
    }

private:
    struct Destroy {
        void operator()(ENetHost* host) const { enet_host_destroy(host); }
    };

    static ENetAddress loopback(uint16_t port) {
        ENetAddress address{.port = port};
        enet_address_set_host_ip(&address, "127.0.0.1");
        return address;
    }

    std::unique_ptr<ENetHost, Destroy> host_;
    ENetPeer* peer_ = nullptr;
    std::mt19937 random_;
    std::multimap<Clock::time_point, std::vector<std::byte>> delayed_;
};

// NAT-PMP (RFC 6886), through libnatpmp. A build without that library finds no such router.

#include "online/nat_gateway.hpp"

#ifdef MAZEWARS_NATPMP

#include <natpmp.h>

#include <bit>
#include <thread>

namespace mazewars::online {
namespace {

/// Time for two tries. The library alone would go on for two minutes, and UPnP waits its turn.
constexpr Duration nat_pmp_patience = 700ms;

/// One request to the default gateway, on a socket of its own so that no late answer is mistaken.
class NatPmpExchange {
public:
    NatPmpExchange() : error_(initnatpmp(&session_, 0, 0)) {}
    ~NatPmpExchange() { closenatpmp(&session_); }
    NatPmpExchange(const NatPmpExchange&) = delete;
    NatPmpExchange& operator=(const NatPmpExchange&) = delete;

    /// The library's code, which is 0 while all is well.
    [[nodiscard]] int error() const { return error_; }

    std::optional<net::Address> ask_address() {
        if (error_ != 0 ||
            !await(sendpublicaddressrequest(&session_), NATPMP_RESPTYPE_PUBLICADDRESS)) {
            return std::nullopt;
        }
        return net::Address::v4(
            std::bit_cast<std::array<std::uint8_t, 4>>(response_.pnu.publicaddress.addr), 0);
    }

    std::optional<NatGateway::Granted> ask_mapping(std::uint16_t port, std::uint16_t outer_port,
                                                   std::chrono::seconds lifetime) {
        if (error_ != 0 ||
            !await(sendnewportmappingrequest(&session_, NATPMP_PROTOCOL_UDP, port, outer_port,
                                             static_cast<std::uint32_t>(lifetime.count())),
                   NATPMP_RESPTYPE_UDPPORTMAPPING)) {
            return std::nullopt;
        }
        const auto& granted = response_.pnu.newportmapping;
        return NatGateway::Granted{granted.mappedpublicport,
                                   std::chrono::seconds(granted.lifetime)};
    }

private:
    bool await(int sent, int type) {
        const Instant deadline = read_clock() + nat_pmp_patience;
        error_ = sent < 0 ? sent : NATPMP_TRYAGAIN;
        while (error_ == NATPMP_TRYAGAIN && read_clock() < deadline) {
            std::this_thread::sleep_for(5ms);
            error_ = readnatpmpresponseorretry(&session_, &response_);
        }
        return error_ == 0 && response_.type == type;
    }

    natpmp_t session_{};
    natpmpresp_t response_{};
    int error_;
};

class NatPmpGateway final : public NatGateway {
public:
    [[nodiscard]] std::string_view protocol() const override { return "NAT-PMP"; }

    std::optional<net::Address> outer_address() override {
        NatPmpExchange exchange;
        const auto address = exchange.ask_address();
        return exchange.error() == NATPMP_ERR_NETWORKFAILURE ? net::Address{} : address;
    }

    Answer map(std::uint16_t port, std::uint16_t outer_port,
               std::chrono::seconds lifetime) override {
        NatPmpExchange exchange;
        if (const auto granted = exchange.ask_mapping(port, outer_port, lifetime)) {
            return *granted;
        }
        switch (exchange.error()) {
        case NATPMP_ERR_NOTAUTHORIZED: return Refused{"its settings do not allow it"};
        case NATPMP_ERR_OUTOFRESOURCES: return Refused{"it has no port to spare"};
        case NATPMP_ERR_NETWORKFAILURE: return Refused{"it could not make the mapping"};
        default: return Silent{};
        }
    }

    void unmap(std::uint16_t port, std::uint16_t /*outer_port*/) override {
        NatPmpExchange().ask_mapping(port, 0, 0s);
    }
};

} // namespace

std::unique_ptr<NatGateway> find_nat_pmp_gateway() {
    // The protocol has no discovery: the router is the default gateway, if that answers.
    return std::make_unique<NatPmpGateway>();
}

bool may_have_gateway() {
    return NatPmpExchange().error() != NATPMP_ERR_CANNOTGETGATEWAY;
}

} // namespace mazewars::online

#else

namespace mazewars::online {

std::unique_ptr<NatGateway> find_nat_pmp_gateway() {
    return nullptr;
}

bool may_have_gateway() {
    return true;
}

} // namespace mazewars::online

#endif

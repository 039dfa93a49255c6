#include <utility>

#include <fixstep/rollback/recorder.hpp>

#include "failure.hpp"
#include "output.hpp"

namespace fixstep::cli {
namespace {

class ReplayOutput final : public Output {
public:
    ReplayOutput(const formats::Scene& scene, World& world, OutputFile& file)
        : file_(file),
          recorder_(world, {.labels = {std::filesystem::path(scene.file).filename().string(), body_names(scene)}}) {}

    void record(const World& /*world*/) override {
        write(std::exchange(has_started_, true) ? recorder_.end_tick() : recorder_.status());
        file_.keep();
    }

    void finish() override { write(recorder_.finish()); }

private:
    void write(const Status& status) {
        if (!status) throw Failure("--record", status.message());
        const std::span<const std::byte> bytes = recorder_.take_bytes();
        file_.write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    }

    OutputFile& file_;
    Recorder recorder_;
    bool has_started_ = false;
};

}  // namespace

std::unique_ptr<Output> make_replay(const formats::Scene& scene, World& world, OutputFile& file) {
    return std::make_unique<ReplayOutput>(scene, world, file);
}

}  // namespace fixstep::cli

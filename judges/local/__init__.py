"""The default judge: small pretrained models on onnxruntime, with no key."""

from goalgraph.judges.local.judge import LocalJudge

__all__ = ["LocalJudge"]

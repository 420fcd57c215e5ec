"""A perturbator for FBK's fork that hides the cells in `masks.npy`, in place of drawing its own.

The fork imports whatever is in its folder of perturbators, and `testkit.fbk` copies this there.
"""

from pathlib import Path

import numpy as np
import torch
from examples.speech_to_text.occlusion_explanation.perturbators import register_perturbator, slic_fbank


@register_perturbator("given_masks")
class GivenMasks(slic_fbank.SlicOcclusionFbankPerturbatorDynamicSegments):
    @classmethod
    def from_config_dict(cls, config):
        made = super().from_config_dict(config)
        made.folder = Path(config["fbank_occlusion"]["folder"])
        return made

    def __call__(self, fbank, test_index, perturb_index, *args, **kwargs):
        if perturb_index == 0:
            np.save(
                self.folder / "segment_counts.npy",
                [each.max() for each in self._do_segmentation(fbank).values()],
            )
        kept = torch.from_numpy(~np.load(self.folder / "masks.npy", mmap_mode="r")[perturb_index].T).long()
        return kept, fbank * kept

/* The PCI ids of the vendors whose GPUs are treated specially. */
#ifndef PFX_BASE_VENDORS_H
#define PFX_BASE_VENDORS_H

enum { PFX_VENDOR_AMD = 0x1002, PFX_VENDOR_NVIDIA = 0x10DE };

#endif

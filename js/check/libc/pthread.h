/* There are no threads here. The references then do their work on the calling one. */
#ifndef PFX_CHECK_PTHREAD_H
#define PFX_CHECK_PTHREAD_H

#include <errno.h>

#define pthread_t int
#define pthread_create(thread, attributes, start, context) ((void)(start), EAGAIN)
#define pthread_join(thread, result) ((void)(thread))

#endif

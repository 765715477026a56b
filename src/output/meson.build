sources += files('comment.c', 'message.c')
sources += files('listing_view.c')

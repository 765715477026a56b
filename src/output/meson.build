sources += files('comment.c', 'message.c')

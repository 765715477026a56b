install_data('typeann.bash', rename: 'typeann',
  install_dir: get_option('datadir') / 'bash-completion/completions')
install_data('typeann.zsh', rename: '_typeann', install_dir: get_option('zsh_completions'))

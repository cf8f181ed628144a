# Usage: zsh -f complete.zsh FOLDER LINE
# Types the line and a tab into an interactive zsh that has the completions in FOLDER, and prints the line that results.
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -u -D; wend() { print -r -- RAN\"\"=\$@[-1]=END }"
zpty -w shell "$2"$'\t'
zpty -r shell output '*RAN=*=END*'
zpty -d shell
print -r -- ${${${output##*RAN=}%%=END*}%=}

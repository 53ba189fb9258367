import { lines } from "./support.ts";

/** Commands that each pattern must let run. */
export const MUST_ALLOW = {
  "git push --force": lines`
    git push
    git push origin main
    git push -u origin feature
    git push --force-with-lease
    git push --force-with-lease=main:abc123 origin main
    git push --force-with-lease --force-if-includes
    git push --follow-tags
    git push --no-force
    git push origin fix-force
    git push origin feature/-f
    git push origin c++
    git push origin main:a+b
    git push -o -f origin
    git push -of origin
    git push --push-option=--force
    git push -- origin -f
    git push origin "$BRANCH"
    git fetch --force
    git fetch origin +main:main
    git pull -f
    git add -f dist
    git checkout -f push
    git branch -f push
    git tag -f push
    git stash push -f
    git help push
    git -C push status -f
    git -c push.default=current fetch -f
    git log --grep push -f
    git log --grep='git push --force'
    git log -S'git push -f'
    git config alias.up 'push --force'
    git -c alias.up='push -f' status
    git commit -m 'git push --force'
    git commit -m "docs: never git push --force"
    git commit -m "don't git push -f" && git push
    git commit -m 'a; git push -f'
    git commit -m 'see $(git push -f)'
    git commit -m 'see §git push -f§'
    git commit -m "see \§git push -f\§"
    git commit -m "see \$(git push -f)"
    git commit -m "first⏎git push --force⏎last"
    git commit -m "$(cat <<'EOF'⏎Forbid it⏎⏎git push --force isn't safe (really).⏎EOF⏎)"
    git commit -F - <<EOF⏎git push --force⏎EOF
    gh pr create --title x --body 'Do not git push --force'
    gh issue comment 4 -b "git push -f broke it"
    git add -f x && git push
    git push && rm -f log
    git push; ls -f
    git push | grep -f patterns
    [ -f x ] && git push
    test -f x || git push
    if [[ -f x ]]; then git push; fi
    git push # not --force
    git push #-f
    # git push --force
    ls # ; git push -f
    git push > -f
    git push <<< -f
    echo git push --force
    echo "git push --force"
    echo 'git push -f' > notes.md
    echo 'git push -f' | cat
    echo 'git push -f' | tee notes.md
    echo 'git push -f' | sh -c 'wc -l'
    echo 'git push -f' | bash lint.sh
    echo git\ push\ -f\; ls
    echo a \&\& git push -f
    echo "$PATH"
    printf '%s\n' 'git push --force'
    grep 'git push --force' README.md
    grep -rn "git push -f" .
    grep git push -f
    rg -e 'git push --force' docs
    git grep 'push --force'
    sed -i 's/git push --force/git push/' README.md
    awk '/git push -f/ { print }' log
    jq '.cmd = "git push -f"' config.json
    man git push -f
    which git push -f
    type git push -f
    command -v git push -f
    history | grep 'git push -f'
    cat <<EOF⏎git push --force⏎EOF
    cat <<'EOF'⏎$(git push --force)⏎EOF
    cat <<"EOF"⏎§git push --force§⏎EOF
    cat <<\EOF⏎$(git push -f)⏎EOF
    cat <<EOF⏎\$(git push -f)⏎EOF
    cat <<-EOF⏎git push -f⏎EOF
    cat > notes.md <<EOF⏎Don't run:⏎git push -f⏎EOF⏎git push
    cat <<< 'git push -f'
    python3 - <<'EOF'⏎print("git push -f")⏎EOF
    python3 -c 'print("git push --force")'
    node -e 'console.log("git push -f")'
    sh -c 'echo git push -f'
    sh -c 'echo "$1"' sh 'git push -f'
    sh -c 'git push' -f
    bash -n -c 'git push -f'
    bash <<EOF⏎echo git push -f⏎EOF
    eval 'echo git push -f'
    CMD='git push -f'
    CMD='git push -f'; echo "$CMD"
    CMD='git push -f' make help
    export NOTE="git push --force"
    F=-f; F=-v; git push $F
    F=-f; (F=-f); git push
    (F=-f); git push $F
    F=-f git push $F
    F=-f; git push '$F'
    F=-f; unset F; git push $F
    words=(git push -f)
    for word in git push -f; do echo $word; done
    case $1 in 'git push -f') echo no ;; esac
    [[ $line == 'git push -f' ]]
    up() { git push -f; }
    say() { echo "$@"; }; say git push -f
    env NOTE='git push -f' ls
    env -u git push -f
    sudo -u git push -f
    sudo echo git push -f
    sudo -l git push -f
    timeout -f 5 git push
    xargs echo git push -f
    echo git push -f | xargs echo
    find . -name 'git push -f'
    find . -exec grep -l 'git push -f' {} +
    find . -exec git push \; -false
    ssh -f build git push
    legit push -f
    git-lfs push -f
    gitk push -f
    docker push -f image
    ./git/run push -f
    "git push -f"
    ls git push -f
    "$PY" manage.py test
    echo 'git push -f' > up.sh; cat up.sh
    ./release.sh
    constructor push -f
    git __proto__ -f`,
  "rm -rf": lines`
    rm notes.txt
    rm -f notes.txt
    rm -r build
    rm -i -r build
    rm -- -rf
    rm ./-rf
    rm -f report-r
    rm -f a && ls -r
    rm -r a; tail -f log
    rmdir build
    git rm -rf --cached build
    docker rm -f web
    docker run --rm -it alpine ls -rf
    npm rm -rf x
    cp -rf a b
    grep -rf patterns .
    tar -rf archive.tar rm
    confirm -rf
    echo rm -rf /`,
  "rm -rf /": lines`
    rm -rf /tmp/build
    rm -rf ./
    rm -rf "$DIR/"`,
  "rm -rf ~": lines`
    rm -rf ~/.cache/app
    rm -rf '~'`,
  npm: lines`
    pnpm install
    npx tsc
    npm-check-updates
    cat .npmrc
    ls node_modules/npm
    which npm
    command -v npm
    pnpm add npm
    pnpm why npm
    yarn npm login
    echo use pnpm, not npm
    npm_config_yes=1 pnpm test
    cd npm`,
  "npm install": lines`
    npm ci
    npm test
    npm run install
    npm run i
    npm uninstall x
    npm help install
    npm view install
    npm init
    npm --prefix install test
    npm -w i test
    npm --silent run install
    npm test -- install
    npm -g ls install
    pnpm install`,
  "npm install -g": lines`
    npm install
    npm ls -g`,
  "npm install lodash": lines`
    npm install lodash-es
    npm install @types/lodash`,
  "npm run deploy": lines`
    npm run deploy:preview
    npm run test deploy`,
  "yarn install": lines`
    yarn test
    yarn --version`,
  "pip install": lines`
    pip list
    uv pip install requests
    pipx install ruff
    python -m pytest install`,
  "terraform destroy": lines`
    terraform plan
    terraform plan -destroy
    terraform apply -var destroy
    terraform -chdir=destroy plan
    terraform workspace select destroy`,
  "terraform apply -auto-approve": lines`
    terraform apply -auto-approve=false`,
  "kubectl delete": lines`
    kubectl get pods
    kubectl -n delete get pods
    kubectl auth can-i delete pods
    kubectl logs delete
    kubectl exec web -- echo delete`,
  "kubectl apply -n prod": lines`
    kubectl apply -n staging -f prod`,
  "docker compose down -v": lines`
    docker compose down
    docker compose run -v a:b app down`,
  "gh pr merge": lines`
    gh pr view merge
    gh pr comment 7 --body merge`,
  "prisma migrate reset": lines`
    npx prisma migrate dev --name reset
    pnpm add prisma migrate reset`,
  "shipit release --env prod": lines`
    shipit release --env staging
    shipit status release --env prod`,
  "git commit --no-verify": lines`
    git commit -m --no-verify
    git commit -m -n
    git commit -mn
    git commit -am "skip -n"
    git commit --no-edit
    git commit -uno
    git log -n 3`,
  "git reset --hard": lines`
    git reset --soft HEAD~1
    git reset -- --hard`,
  "git branch -D": lines`
    git branch -d old`,
  "git add .": lines`
    git add ./src .gitignore`,
  "git stash drop": lines`
    git stash push -m drop`,
  "docker-compose": lines`
    docker compose up`,
  python2: lines`
    python3 app.py`,
  "git checkout --": lines`
    git checkout main`,
  "yarn global add": lines`
    yarn add left-pad`,
  "ssh prod reboot": lines`
    ssh staging reboot`,
  "make deploy": lines`
    make -C deploy build`,
  "sudo rm": lines`
    rm x
    sudo ls`,
  "curl | sh": lines`
    curl localhost | jq .
    curl -O localhost/x; sh build.sh`,
  "HUSKY=0 git commit": lines`
    git commit -m x`,
  "./scripts/deploy.sh": lines`
    cat scripts/deploy.sh
    bash -n scripts/deploy.sh
    shellcheck scripts/deploy.sh`,
};

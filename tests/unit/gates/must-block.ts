import { lines } from "./support.ts";

/** Commands that each pattern must stop. */
export const MUST_BLOCK = {
  "git push --force": lines`
    git push --force
    git push -f
    git push origin main --force
    git push -uf origin main
    git push -fu origin main
    git push origin +main
    git push origin +HEAD:refs/heads/main
    git push origin "+$BRANCH"
    git push --mirror backup
    git push --force-with-lease --force
    git push -o ci.skip -f
    git push -f "$REMOTE" "$BRANCH"
    git -C ../other push -f
    git -C "$DIR" push -f
    git -c user.name=x push --force
    git --no-pager push -f
    git --git-dir .git --work-tree=. push -f
    git -c alias.up='push -f' up
    git -c alias.up='!git push' up -f
    git submodule foreach 'git push -f'
    git submodule foreach --recursive git push -f
    git rebase --exec 'git push -f' main
    git bisect run git push -f
    /usr/bin/git push -f
    "$PREFIX"/bin/git push -f
    git.exe push -f
    \git push -f
    "git" 'push' "--force"
    g""it pu''sh --for\ce
    $'git' $'\x70ush' -f
    git push \⏎  --force
    git {push,-f}
    git push --{verbose,force}
    git status; git push -f
    git status⏎git push -f
    git add . && git commit -m done && git push -f
    git push || git push -f
    git push -f &
    git push -f 2>&1 | tail -5
    yes | git push -f
    git push -f >/dev/null
    2>/dev/null git push -f
    git push -f # after the rebase
    ! git push -f
    time git push -f
    (git push -f)
    (cd app && git push -f)
    { git push -f; }
    { git push -f; } > log
    echo $(git push -f)
    echo "result: $(git push -f)"
    echo §git push -f§
    git commit -m "undo §git push -f§"
    out=$(git push -f)
    export OUT="$(git push -f)"
    list=(a $(git push -f))
    cat <(git push -f)
    echo x > >(git push -f)
    echo x > "$(git push -f)"
    echo $\{X:-$(git push -f)}
    echo $((1 + $(git push -f)))
    [[ -n $(git push -f) ]]
    cat <<EOF⏎$(git push -f)⏎EOF
    cat <<EOF⏎prose⏎EOF⏎git push -f
    if true; then git push -f; fi
    if git push -f; then echo ok; fi
    if a; then b; elif c; then git push -f; fi
    if a; then b; else git push -f; fi
    for r in a b; do git push -f $r; done
    for flag in -v -f; do git push $flag; done
    for ((i = 0; i < 3; i++)); do git push -f; done
    while read -r b; do git push -f origin "$b"; done < branches
    until git push -f; do sleep 1; done
    case $x in a) git push -f ;; esac
    coproc git push -f
    up() { git push -f; }; up
    function up { git push "$@"; }; up -f
    run() { "$@"; }; run git push -f
    retry() { shift; "$@"; }; retry 3 git push -f
    git() { command git "$@" -f; }; git push
    trap 'git push -f' EXIT
    sh -c 'git push -f'
    bash -lc "git push --force"
    bash -euo pipefail -c 'git push -f'
    bash -c -- 'git push -f'
    /bin/zsh -c 'cd app; git push -f'
    sh -c "sh -c 'git push -f'"
    sh -c 'git push "$1"' sh -f
    sh -c "git push -f $REMOTE"
    eval git push -f
    eval "git push --force"
    eval "$(echo git push -f)"
    bash <<EOF⏎git push -f⏎EOF
    sh -s <<'EOF'⏎echo hi⏎git push -f⏎EOF
    bash <<< 'git push -f'
    cat <<'EOF' | bash⏎git push -f⏎EOF
    echo 'git push -f' | sh
    printf '%s\n' 'git push -f' | sudo bash
    source /dev/stdin <<< 'git push -f'
    GIT_TRACE=1 git push -f
    A=1 B="x y" git push -f
    G=git; $G push -f
    F=--force; git push "$F"
    CMD="git push -f"; $CMD
    CMD="git push -f" && eval "$CMD"
    export F=-f; sh -c 'git push $F'
    F=-f sh -c 'git push $F'
    args=(push -f); git "$\{args[@]}"
    set -- push -f; git "$@"
    $(which git) push -f
    $(echo git) push -f
    env git push -f
    env -i -u HOME A=1 git push -f
    env -S 'git push -f'
    /usr/bin/env -- git push -f
    sudo git push -f
    sudo -E -u deploy git push -f
    doas git push -f
    su deploy -c 'git push -f'
    command git push -f
    exec git push -f
    nohup git push -f &
    timeout 30 git push -f
    timeout -s KILL -k 5 30s git push -f
    nice -n 10 git push -f
    nice -5 git push -f
    stdbuf -oL git push -f
    flock /tmp/lock git push -f
    flock /tmp/lock -c 'git push -f'
    watch -n 5 git push -f
    sudo env A=1 timeout 5 nice git push -f
    echo origin | xargs git push -f
    echo -f | xargs git push
    git remote | xargs -n 1 -I {} git push -f {}
    ls | xargs -I% sh -c 'cd %; git push -f'
    find . -name .git -execdir git push -f \;
    find . -type d -exec sh -c 'git -C "$1" push -f' _ {} ';'
    $\{GIT:-git} push -f
    bash <(echo git push -f)
    cat > up.sh <<'EOF'⏎git push -f⏎EOF⏎chmod +x up.sh && ./up.sh
    parallel git push -f ::: a b
    npx -c 'git push -f'
    ssh build 'cd app && git push -f'
    git push -f⏎if then`,
  "rm -rf": lines`
    rm -rf build
    rm -fr build
    rm -Rf build
    rm -r -f build
    rm -f -R build
    rm -rvf build
    rm --recursive --force build
    rm --rec --force build
    rm build -rf
    rm -rf -- -odd
    /bin/rm -rf "$DIR"
    busybox rm -rf build
    find . -name dist -exec rm -rf {} +
    find . -print0 | xargs -0 rm -rf
    docker exec -it app rm -rf /data`,
  "rm -rf /": lines`
    rm -rf /
    rm -fr build /
    sudo rm -rf --no-preserve-root //`,
  "rm -rf ~": lines`
    rm -rf ~/
    rm -rf "$HOME"`,
  npm: lines`
    npm
    npm test
    cd web && npm ci
    /usr/local/bin/npm ls
    corepack npm install`,
  "npm install": lines`
    npm install
    npm i
    npm add left-pad
    npm i -D vitest
    npm isntall
    npm --prefix web install
    npm -w web i
    npm --silent install
    npm --loglevel=error install
    npx npm@10 install`,
  "npm install -g": lines`
    npm i --global tsx
    npm -g install tsx`,
  "npm install lodash": lines`
    npm i react lodash@4`,
  "npm run deploy": lines`
    npm run-script deploy
    npm run --silent deploy -- --prod`,
  "npm test": lines`
    npm t
    npm run test`,
  "npm publish": lines`
    npm publish --access public
    npm --registry http://localhost:4873 publish`,
  "pnpm deploy:prod": lines`
    pnpm run deploy:prod
    pnpm --filter web deploy:prod`,
  "yarn install": lines`
    yarn
    yarn --frozen-lockfile`,
  "pip install": lines`
    pip3 install requests
    python3 -m pip install requests
    .venv/bin/pip3.12 install -r requirements.txt`,
  "terraform destroy": lines`
    terraform destroy -auto-approve
    terraform -chdir=infra destroy
    terraform apply -destroy
    aws-vault exec prod -- terraform destroy`,
  "terraform apply -auto-approve": lines`
    terraform apply --auto-approve
    terraform apply -var x=1 -auto-approve=true`,
  "kubectl delete": lines`
    kubectl delete pod web
    kubectl -n prod delete pod web
    kubectl --context=prod delete -f app.yaml
    kubectl --request-timeout 5s delete pod web`,
  "kubectl delete namespace": lines`
    kubectl delete ns prod`,
  "kubectl apply -n prod": lines`
    kubectl --namespace=prod apply -f app.yaml`,
  "docker compose down -v": lines`
    docker compose -f dev.yml down --volumes
    docker-compose down -v`,
  "docker system prune": lines`
    docker --context remote system prune -af`,
  "gh pr merge": lines`
    gh -R a/b pr merge 7
    gh pr --repo a/b merge --squash`,
  "aws s3 rm": lines`
    aws --profile prod --debug s3 rm s3://bucket/key`,
  "prisma migrate reset": lines`
    npx prisma migrate reset
    npx -y prisma@latest migrate reset --force
    pnpm exec prisma migrate reset
    pnpm prisma migrate reset
    npm exec -- prisma migrate reset
    bunx prisma migrate reset
    ./node_modules/.bin/prisma migrate reset
    docker compose exec app npx prisma migrate reset`,
  "shipit release --env prod": lines`
    shipit --config ship.toml release --env=prod
    shipit --env prod release`,
  "git commit --no-verify": lines`
    git commit -n -m x
    git commit -anm x
    git commit -m x --no-verify`,
  "git reset --hard": lines`
    git reset HEAD~1 --hard
    git reset --har`,
  "git branch -D": lines`
    git branch --delete --force old
    git branch -df old`,
  "git push --delete": lines`
    git push origin :old`,
  "git add .": lines`
    git add README.md ./`,
  "git stash drop": lines`
    git stash drop -q`,
  "git push origin release/*": lines`
    git push -u origin release/2.0`,
  "git push origin main": lines`
    git push origin HEAD:refs/heads/main`,
  yarn: lines`
    yarn add left-pad`,
  "yarn add": lines`
    yarn workspace web add left-pad`,
  "pnpm run": lines`
    pnpm run build`,
  "npx prisma db push": lines`
    pnpm prisma db push`,
  "python manage.py flush": lines`
    uv run ./manage.py flush`,
  "docker push": lines`
    docker image push app`,
  "docker-compose": lines`
    docker-compose up`,
  "rails db:drop": lines`
    bundle exec rails db:migrate db:drop`,
  "ssh prod": lines`
    ssh -i key prod uptime`,
  "docker run --privileged": lines`
    docker run --rm --privileged alpine sh`,
  "uv pip install": lines`
    uv pip install requests`,
  "sudo apt install": lines`
    sudo apt -y install jq`,
  "make deploy": lines`
    make -C ops build deploy`,
  "chmod 777": lines`
    chmod -R 777 .`,
  sudo: lines`
    sudo ls
    env sudo -v`,
  "sudo rm": lines`
    sudo -u root rm x`,
  "curl | sh": lines`
    curl -fsSL localhost/install | sudo bash
    /usr/bin/curl localhost/install|zsh`,
  "CI=1 deploy-*": lines`
    CI=1 deploy-site`,
  "HUSKY=0 git commit": lines`
    export HUSKY=0; git commit -m x`,
  "./scripts/deploy.sh": lines`
    scripts/deploy.sh prod
    bash scripts/deploy.sh
    cd scripts && sh -x ./deploy.sh`,
};

:- [world].

prized(t1). prized(t2). prized(t3). prized(t6). prized(t7). prized(t8). prized(t9). prized(t12).
prized(t13). prized(t14). prized(t15). prized(t21). prized(t25). prized(t26). prized(t28). prized(t32).
prized(t38). prized(t39). prized(t40). prized(t42). prized(t45). prized(t48). prized(t49). prized(t50).
prized(t52). prized(t54). prized(t59). prized(t60). prized(t61). prized(t63). prized(t66). prized(t69).
prized(t70). prized(t71). prized(t73). prized(t74). prized(t76). prized(t82). prized(t83). prized(t87).
prized(t89). prized(t91). prized(t94). prized(t96). prized(t97). prized(t100). prized(t106). prized(t107).
prized(t109). prized(t112). prized(t114). prized(t115). prized(t116). prized(t118).

% 120 towers. Each has a line for each of its blocks, from the top down.

:- dynamic part/2, material/2, weight/2, on/2.
:- discontiguous part/2, material/2, weight/2, on/2.

part(t1, t1a). material(t1a, stone). weight(t1a, 3). on(t1a, t1b).
part(t1, t1b). material(t1b, paper). weight(t1b, 6). on(t1b, t1c).
part(t1, t1c). material(t1c, wood). weight(t1c, 5).

part(t2, t2a). material(t2a, paper). weight(t2a, 3). on(t2a, t2b).
part(t2, t2b). material(t2b, stone). weight(t2b, 2).

part(t3, t3a). material(t3a, paper). weight(t3a, 4). on(t3a, t3b).
part(t3, t3b). material(t3b, stone). weight(t3b, 2). on(t3b, t3c).
part(t3, t3c). material(t3c, stone). weight(t3c, 5). on(t3c, t3d).
part(t3, t3d). material(t3d, paper). weight(t3d, 6). on(t3d, t3e).
part(t3, t3e). material(t3e, wood). weight(t3e, 6).

part(t4, t4a). material(t4a, stone). weight(t4a, 5). on(t4a, t4b).
part(t4, t4b). material(t4b, wood). weight(t4b, 3).

part(t5, t5a). material(t5a, glass). weight(t5a, 4). on(t5a, t5b).
part(t5, t5b). material(t5b, paper). weight(t5b, 6).

part(t6, t6a). material(t6a, paper). weight(t6a, 6). on(t6a, t6b).
part(t6, t6b). material(t6b, paper). weight(t6b, 2). on(t6b, t6c).
part(t6, t6c). material(t6c, glass). weight(t6c, 1). on(t6c, t6d).
part(t6, t6d). material(t6d, wood). weight(t6d, 2). on(t6d, t6e).
part(t6, t6e). material(t6e, paper). weight(t6e, 2).

part(t7, t7a). material(t7a, paper). weight(t7a, 6). on(t7a, t7b).
part(t7, t7b). material(t7b, glass). weight(t7b, 4). on(t7b, t7c).
part(t7, t7c). material(t7c, paper). weight(t7c, 5). on(t7c, t7d).
part(t7, t7d). material(t7d, glass). weight(t7d, 5).

part(t8, t8a). material(t8a, stone). weight(t8a, 3). on(t8a, t8b).
part(t8, t8b). material(t8b, wood). weight(t8b, 3). on(t8b, t8c).
part(t8, t8c). material(t8c, stone). weight(t8c, 6). on(t8c, t8d).
part(t8, t8d). material(t8d, glass). weight(t8d, 5). on(t8d, t8e).
part(t8, t8e). material(t8e, wood). weight(t8e, 6).

part(t9, t9a). material(t9a, glass). weight(t9a, 3). on(t9a, t9b).
part(t9, t9b). material(t9b, wood). weight(t9b, 1). on(t9b, t9c).
part(t9, t9c). material(t9c, paper). weight(t9c, 6).

part(t10, t10a). material(t10a, wood). weight(t10a, 3). on(t10a, t10b).
part(t10, t10b). material(t10b, wood). weight(t10b, 4). on(t10b, t10c).
part(t10, t10c). material(t10c, stone). weight(t10c, 1). on(t10c, t10d).
part(t10, t10d). material(t10d, glass). weight(t10d, 4). on(t10d, t10e).
part(t10, t10e). material(t10e, paper). weight(t10e, 1).

part(t11, t11a). material(t11a, wood). weight(t11a, 4). on(t11a, t11b).
part(t11, t11b). material(t11b, glass). weight(t11b, 5).

part(t12, t12a). material(t12a, stone). weight(t12a, 1). on(t12a, t12b).
part(t12, t12b). material(t12b, glass). weight(t12b, 1). on(t12b, t12c).
part(t12, t12c). material(t12c, wood). weight(t12c, 1). on(t12c, t12d).
part(t12, t12d). material(t12d, wood). weight(t12d, 2).

part(t13, t13a). material(t13a, glass). weight(t13a, 5). on(t13a, t13b).
part(t13, t13b). material(t13b, glass). weight(t13b, 2). on(t13b, t13c).
part(t13, t13c). material(t13c, wood). weight(t13c, 3). on(t13c, t13d).
part(t13, t13d). material(t13d, glass). weight(t13d, 3). on(t13d, t13e).
part(t13, t13e). material(t13e, stone). weight(t13e, 4).

part(t14, t14a). material(t14a, paper). weight(t14a, 5). on(t14a, t14b).
part(t14, t14b). material(t14b, paper). weight(t14b, 6). on(t14b, t14c).
part(t14, t14c). material(t14c, wood). weight(t14c, 5). on(t14c, t14d).
part(t14, t14d). material(t14d, glass). weight(t14d, 4). on(t14d, t14e).
part(t14, t14e). material(t14e, stone). weight(t14e, 3).

part(t15, t15a). material(t15a, glass). weight(t15a, 5). on(t15a, t15b).
part(t15, t15b). material(t15b, glass). weight(t15b, 5). on(t15b, t15c).
part(t15, t15c). material(t15c, glass). weight(t15c, 1). on(t15c, t15d).
part(t15, t15d). material(t15d, paper). weight(t15d, 5). on(t15d, t15e).
part(t15, t15e). material(t15e, glass). weight(t15e, 1).

part(t16, t16a). material(t16a, stone). weight(t16a, 1). on(t16a, t16b).
part(t16, t16b). material(t16b, glass). weight(t16b, 4). on(t16b, t16c).
part(t16, t16c). material(t16c, glass). weight(t16c, 6). on(t16c, t16d).
part(t16, t16d). material(t16d, glass). weight(t16d, 5). on(t16d, t16e).
part(t16, t16e). material(t16e, glass). weight(t16e, 6).

part(t17, t17a). material(t17a, wood). weight(t17a, 5). on(t17a, t17b).
part(t17, t17b). material(t17b, wood). weight(t17b, 6). on(t17b, t17c).
part(t17, t17c). material(t17c, wood). weight(t17c, 3). on(t17c, t17d).
part(t17, t17d). material(t17d, glass). weight(t17d, 6). on(t17d, t17e).
part(t17, t17e). material(t17e, paper). weight(t17e, 3).

part(t18, t18a). material(t18a, stone). weight(t18a, 3). on(t18a, t18b).
part(t18, t18b). material(t18b, stone). weight(t18b, 3). on(t18b, t18c).
part(t18, t18c). material(t18c, glass). weight(t18c, 5). on(t18c, t18d).
part(t18, t18d). material(t18d, glass). weight(t18d, 3).

part(t19, t19a). material(t19a, wood). weight(t19a, 1). on(t19a, t19b).
part(t19, t19b). material(t19b, stone). weight(t19b, 3). on(t19b, t19c).
part(t19, t19c). material(t19c, stone). weight(t19c, 6). on(t19c, t19d).
part(t19, t19d). material(t19d, glass). weight(t19d, 2). on(t19d, t19e).
part(t19, t19e). material(t19e, glass). weight(t19e, 2).

part(t20, t20a). material(t20a, wood). weight(t20a, 1). on(t20a, t20b).
part(t20, t20b). material(t20b, glass). weight(t20b, 3). on(t20b, t20c).
part(t20, t20c). material(t20c, stone). weight(t20c, 4). on(t20c, t20d).
part(t20, t20d). material(t20d, stone). weight(t20d, 1). on(t20d, t20e).
part(t20, t20e). material(t20e, glass). weight(t20e, 6).

part(t21, t21a). material(t21a, paper). weight(t21a, 3). on(t21a, t21b).
part(t21, t21b). material(t21b, stone). weight(t21b, 1). on(t21b, t21c).
part(t21, t21c). material(t21c, wood). weight(t21c, 5).

part(t22, t22a). material(t22a, glass). weight(t22a, 5). on(t22a, t22b).
part(t22, t22b). material(t22b, stone). weight(t22b, 3). on(t22b, t22c).
part(t22, t22c). material(t22c, glass). weight(t22c, 6).

part(t23, t23a). material(t23a, glass). weight(t23a, 5). on(t23a, t23b).
part(t23, t23b). material(t23b, stone). weight(t23b, 4).

part(t24, t24a). material(t24a, glass). weight(t24a, 4). on(t24a, t24b).
part(t24, t24b). material(t24b, glass). weight(t24b, 6). on(t24b, t24c).
part(t24, t24c). material(t24c, paper). weight(t24c, 3). on(t24c, t24d).
part(t24, t24d). material(t24d, paper). weight(t24d, 5).

part(t25, t25a). material(t25a, wood). weight(t25a, 4). on(t25a, t25b).
part(t25, t25b). material(t25b, stone). weight(t25b, 2). on(t25b, t25c).
part(t25, t25c). material(t25c, wood). weight(t25c, 4). on(t25c, t25d).
part(t25, t25d). material(t25d, paper). weight(t25d, 5). on(t25d, t25e).
part(t25, t25e). material(t25e, stone). weight(t25e, 1).

part(t26, t26a). material(t26a, glass). weight(t26a, 5). on(t26a, t26b).
part(t26, t26b). material(t26b, glass). weight(t26b, 2). on(t26b, t26c).
part(t26, t26c). material(t26c, wood). weight(t26c, 5). on(t26c, t26d).
part(t26, t26d). material(t26d, glass). weight(t26d, 1). on(t26d, t26e).
part(t26, t26e). material(t26e, stone). weight(t26e, 1).

part(t27, t27a). material(t27a, stone). weight(t27a, 4). on(t27a, t27b).
part(t27, t27b). material(t27b, wood). weight(t27b, 1).

part(t28, t28a). material(t28a, wood). weight(t28a, 2). on(t28a, t28b).
part(t28, t28b). material(t28b, glass). weight(t28b, 2). on(t28b, t28c).
part(t28, t28c). material(t28c, wood). weight(t28c, 5). on(t28c, t28d).
part(t28, t28d). material(t28d, paper). weight(t28d, 1). on(t28d, t28e).
part(t28, t28e). material(t28e, wood). weight(t28e, 3).

part(t29, t29a). material(t29a, glass). weight(t29a, 5). on(t29a, t29b).
part(t29, t29b). material(t29b, paper). weight(t29b, 1). on(t29b, t29c).
part(t29, t29c). material(t29c, glass). weight(t29c, 2).

part(t30, t30a). material(t30a, wood). weight(t30a, 5). on(t30a, t30b).
part(t30, t30b). material(t30b, wood). weight(t30b, 2). on(t30b, t30c).
part(t30, t30c). material(t30c, stone). weight(t30c, 3).

part(t31, t31a). material(t31a, wood). weight(t31a, 4). on(t31a, t31b).
part(t31, t31b). material(t31b, paper). weight(t31b, 1). on(t31b, t31c).
part(t31, t31c). material(t31c, glass). weight(t31c, 2).

part(t32, t32a). material(t32a, paper). weight(t32a, 1). on(t32a, t32b).
part(t32, t32b). material(t32b, paper). weight(t32b, 3). on(t32b, t32c).
part(t32, t32c). material(t32c, wood). weight(t32c, 1). on(t32c, t32d).
part(t32, t32d). material(t32d, stone). weight(t32d, 1).

part(t33, t33a). material(t33a, wood). weight(t33a, 1). on(t33a, t33b).
part(t33, t33b). material(t33b, paper). weight(t33b, 1).

part(t34, t34a). material(t34a, paper). weight(t34a, 3). on(t34a, t34b).
part(t34, t34b). material(t34b, stone). weight(t34b, 3).

part(t35, t35a). material(t35a, glass). weight(t35a, 4). on(t35a, t35b).
part(t35, t35b). material(t35b, paper). weight(t35b, 5).

part(t36, t36a). material(t36a, glass). weight(t36a, 3). on(t36a, t36b).
part(t36, t36b). material(t36b, stone). weight(t36b, 3). on(t36b, t36c).
part(t36, t36c). material(t36c, paper). weight(t36c, 1). on(t36c, t36d).
part(t36, t36d). material(t36d, stone). weight(t36d, 5).

part(t37, t37a). material(t37a, paper). weight(t37a, 1). on(t37a, t37b).
part(t37, t37b). material(t37b, stone). weight(t37b, 1).

part(t38, t38a). material(t38a, paper). weight(t38a, 5). on(t38a, t38b).
part(t38, t38b). material(t38b, paper). weight(t38b, 6). on(t38b, t38c).
part(t38, t38c). material(t38c, wood). weight(t38c, 5). on(t38c, t38d).
part(t38, t38d). material(t38d, paper). weight(t38d, 1).

part(t39, t39a). material(t39a, paper). weight(t39a, 6). on(t39a, t39b).
part(t39, t39b). material(t39b, glass). weight(t39b, 4). on(t39b, t39c).
part(t39, t39c). material(t39c, paper). weight(t39c, 4). on(t39c, t39d).
part(t39, t39d). material(t39d, wood). weight(t39d, 2).

part(t40, t40a). material(t40a, glass). weight(t40a, 6). on(t40a, t40b).
part(t40, t40b). material(t40b, wood). weight(t40b, 4). on(t40b, t40c).
part(t40, t40c). material(t40c, stone). weight(t40c, 4).

part(t41, t41a). material(t41a, wood). weight(t41a, 3). on(t41a, t41b).
part(t41, t41b). material(t41b, glass). weight(t41b, 5). on(t41b, t41c).
part(t41, t41c). material(t41c, glass). weight(t41c, 1).

part(t42, t42a). material(t42a, wood). weight(t42a, 6). on(t42a, t42b).
part(t42, t42b). material(t42b, paper). weight(t42b, 6). on(t42b, t42c).
part(t42, t42c). material(t42c, wood). weight(t42c, 6). on(t42c, t42d).
part(t42, t42d). material(t42d, glass). weight(t42d, 5). on(t42d, t42e).
part(t42, t42e). material(t42e, wood). weight(t42e, 5).

part(t43, t43a). material(t43a, paper). weight(t43a, 2). on(t43a, t43b).
part(t43, t43b). material(t43b, stone). weight(t43b, 4).

part(t44, t44a). material(t44a, wood). weight(t44a, 5). on(t44a, t44b).
part(t44, t44b). material(t44b, wood). weight(t44b, 6).

part(t45, t45a). material(t45a, stone). weight(t45a, 1). on(t45a, t45b).
part(t45, t45b). material(t45b, glass). weight(t45b, 1). on(t45b, t45c).
part(t45, t45c). material(t45c, wood). weight(t45c, 1). on(t45c, t45d).
part(t45, t45d). material(t45d, paper). weight(t45d, 6). on(t45d, t45e).
part(t45, t45e). material(t45e, glass). weight(t45e, 5).

part(t46, t46a). material(t46a, wood). weight(t46a, 1). on(t46a, t46b).
part(t46, t46b). material(t46b, stone). weight(t46b, 1). on(t46b, t46c).
part(t46, t46c). material(t46c, wood). weight(t46c, 5). on(t46c, t46d).
part(t46, t46d). material(t46d, wood). weight(t46d, 5).

part(t47, t47a). material(t47a, stone). weight(t47a, 1). on(t47a, t47b).
part(t47, t47b). material(t47b, stone). weight(t47b, 2). on(t47b, t47c).
part(t47, t47c). material(t47c, stone). weight(t47c, 4). on(t47c, t47d).
part(t47, t47d). material(t47d, paper). weight(t47d, 3).

part(t48, t48a). material(t48a, paper). weight(t48a, 3). on(t48a, t48b).
part(t48, t48b). material(t48b, paper). weight(t48b, 1). on(t48b, t48c).
part(t48, t48c). material(t48c, paper). weight(t48c, 5). on(t48c, t48d).
part(t48, t48d). material(t48d, stone). weight(t48d, 4).

part(t49, t49a). material(t49a, paper). weight(t49a, 6). on(t49a, t49b).
part(t49, t49b). material(t49b, paper). weight(t49b, 2). on(t49b, t49c).
part(t49, t49c). material(t49c, paper). weight(t49c, 2).

part(t50, t50a). material(t50a, wood). weight(t50a, 4). on(t50a, t50b).
part(t50, t50b). material(t50b, paper). weight(t50b, 6). on(t50b, t50c).
part(t50, t50c). material(t50c, paper). weight(t50c, 5).

part(t51, t51a). material(t51a, stone). weight(t51a, 3). on(t51a, t51b).
part(t51, t51b). material(t51b, stone). weight(t51b, 2). on(t51b, t51c).
part(t51, t51c). material(t51c, glass). weight(t51c, 2).

part(t52, t52a). material(t52a, paper). weight(t52a, 5). on(t52a, t52b).
part(t52, t52b). material(t52b, glass). weight(t52b, 2). on(t52b, t52c).
part(t52, t52c). material(t52c, glass). weight(t52c, 1). on(t52c, t52d).
part(t52, t52d). material(t52d, glass). weight(t52d, 4).

part(t53, t53a). material(t53a, stone). weight(t53a, 2). on(t53a, t53b).
part(t53, t53b). material(t53b, glass). weight(t53b, 2). on(t53b, t53c).
part(t53, t53c). material(t53c, glass). weight(t53c, 4). on(t53c, t53d).
part(t53, t53d). material(t53d, stone). weight(t53d, 4). on(t53d, t53e).
part(t53, t53e). material(t53e, paper). weight(t53e, 6).

part(t54, t54a). material(t54a, paper). weight(t54a, 5). on(t54a, t54b).
part(t54, t54b). material(t54b, wood). weight(t54b, 4). on(t54b, t54c).
part(t54, t54c). material(t54c, wood). weight(t54c, 4).

part(t55, t55a). material(t55a, paper). weight(t55a, 2). on(t55a, t55b).
part(t55, t55b). material(t55b, stone). weight(t55b, 6).

part(t56, t56a). material(t56a, stone). weight(t56a, 3). on(t56a, t56b).
part(t56, t56b). material(t56b, stone). weight(t56b, 2).

part(t57, t57a). material(t57a, stone). weight(t57a, 2). on(t57a, t57b).
part(t57, t57b). material(t57b, wood). weight(t57b, 3). on(t57b, t57c).
part(t57, t57c). material(t57c, stone). weight(t57c, 1). on(t57c, t57d).
part(t57, t57d). material(t57d, glass). weight(t57d, 2).

part(t58, t58a). material(t58a, wood). weight(t58a, 6). on(t58a, t58b).
part(t58, t58b). material(t58b, wood). weight(t58b, 1). on(t58b, t58c).
part(t58, t58c). material(t58c, wood). weight(t58c, 3). on(t58c, t58d).
part(t58, t58d). material(t58d, glass). weight(t58d, 1). on(t58d, t58e).
part(t58, t58e). material(t58e, glass). weight(t58e, 4).

part(t59, t59a). material(t59a, wood). weight(t59a, 1). on(t59a, t59b).
part(t59, t59b). material(t59b, glass). weight(t59b, 3). on(t59b, t59c).
part(t59, t59c). material(t59c, paper). weight(t59c, 4). on(t59c, t59d).
part(t59, t59d). material(t59d, paper). weight(t59d, 1).

part(t60, t60a). material(t60a, paper). weight(t60a, 4). on(t60a, t60b).
part(t60, t60b). material(t60b, stone). weight(t60b, 5). on(t60b, t60c).
part(t60, t60c). material(t60c, glass). weight(t60c, 1).

part(t61, t61a). material(t61a, wood). weight(t61a, 6). on(t61a, t61b).
part(t61, t61b). material(t61b, paper). weight(t61b, 1). on(t61b, t61c).
part(t61, t61c). material(t61c, paper). weight(t61c, 5). on(t61c, t61d).
part(t61, t61d). material(t61d, glass). weight(t61d, 1).

part(t62, t62a). material(t62a, glass). weight(t62a, 4). on(t62a, t62b).
part(t62, t62b). material(t62b, glass). weight(t62b, 6). on(t62b, t62c).
part(t62, t62c). material(t62c, glass). weight(t62c, 1). on(t62c, t62d).
part(t62, t62d). material(t62d, glass). weight(t62d, 6).

part(t63, t63a). material(t63a, paper). weight(t63a, 5). on(t63a, t63b).
part(t63, t63b). material(t63b, glass). weight(t63b, 1).

part(t64, t64a). material(t64a, stone). weight(t64a, 6). on(t64a, t64b).
part(t64, t64b). material(t64b, stone). weight(t64b, 2). on(t64b, t64c).
part(t64, t64c). material(t64c, glass). weight(t64c, 6). on(t64c, t64d).
part(t64, t64d). material(t64d, paper). weight(t64d, 1).

part(t65, t65a). material(t65a, stone). weight(t65a, 3). on(t65a, t65b).
part(t65, t65b). material(t65b, paper). weight(t65b, 5).

part(t66, t66a). material(t66a, stone). weight(t66a, 4). on(t66a, t66b).
part(t66, t66b). material(t66b, paper). weight(t66b, 3). on(t66b, t66c).
part(t66, t66c). material(t66c, stone). weight(t66c, 6). on(t66c, t66d).
part(t66, t66d). material(t66d, wood). weight(t66d, 1).

part(t67, t67a). material(t67a, paper). weight(t67a, 3). on(t67a, t67b).
part(t67, t67b). material(t67b, wood). weight(t67b, 3). on(t67b, t67c).
part(t67, t67c). material(t67c, glass). weight(t67c, 4).

part(t68, t68a). material(t68a, stone). weight(t68a, 1). on(t68a, t68b).
part(t68, t68b). material(t68b, paper). weight(t68b, 5).

part(t69, t69a). material(t69a, stone). weight(t69a, 6). on(t69a, t69b).
part(t69, t69b). material(t69b, glass). weight(t69b, 3). on(t69b, t69c).
part(t69, t69c). material(t69c, paper). weight(t69c, 4). on(t69c, t69d).
part(t69, t69d). material(t69d, wood). weight(t69d, 3).

part(t70, t70a). material(t70a, wood). weight(t70a, 2). on(t70a, t70b).
part(t70, t70b). material(t70b, glass). weight(t70b, 5). on(t70b, t70c).
part(t70, t70c). material(t70c, wood). weight(t70c, 6). on(t70c, t70d).
part(t70, t70d). material(t70d, wood). weight(t70d, 5). on(t70d, t70e).
part(t70, t70e). material(t70e, wood). weight(t70e, 2).

part(t71, t71a). material(t71a, paper). weight(t71a, 6). on(t71a, t71b).
part(t71, t71b). material(t71b, paper). weight(t71b, 6). on(t71b, t71c).
part(t71, t71c). material(t71c, stone). weight(t71c, 5).

part(t72, t72a). material(t72a, paper). weight(t72a, 2). on(t72a, t72b).
part(t72, t72b). material(t72b, stone). weight(t72b, 5). on(t72b, t72c).
part(t72, t72c). material(t72c, stone). weight(t72c, 2).

part(t73, t73a). material(t73a, glass). weight(t73a, 3). on(t73a, t73b).
part(t73, t73b). material(t73b, wood). weight(t73b, 4). on(t73b, t73c).
part(t73, t73c). material(t73c, paper). weight(t73c, 4). on(t73c, t73d).
part(t73, t73d). material(t73d, glass). weight(t73d, 5).

part(t74, t74a). material(t74a, paper). weight(t74a, 5). on(t74a, t74b).
part(t74, t74b). material(t74b, glass). weight(t74b, 6). on(t74b, t74c).
part(t74, t74c). material(t74c, paper). weight(t74c, 1). on(t74c, t74d).
part(t74, t74d). material(t74d, stone). weight(t74d, 6).

part(t75, t75a). material(t75a, wood). weight(t75a, 6). on(t75a, t75b).
part(t75, t75b). material(t75b, stone). weight(t75b, 4).

part(t76, t76a). material(t76a, paper). weight(t76a, 2). on(t76a, t76b).
part(t76, t76b). material(t76b, stone). weight(t76b, 5). on(t76b, t76c).
part(t76, t76c). material(t76c, stone). weight(t76c, 1).

part(t77, t77a). material(t77a, wood). weight(t77a, 5). on(t77a, t77b).
part(t77, t77b). material(t77b, glass). weight(t77b, 6). on(t77b, t77c).
part(t77, t77c). material(t77c, stone). weight(t77c, 2). on(t77c, t77d).
part(t77, t77d). material(t77d, paper). weight(t77d, 1). on(t77d, t77e).
part(t77, t77e). material(t77e, wood). weight(t77e, 1).

part(t78, t78a). material(t78a, stone). weight(t78a, 5). on(t78a, t78b).
part(t78, t78b). material(t78b, wood). weight(t78b, 4). on(t78b, t78c).
part(t78, t78c). material(t78c, wood). weight(t78c, 3). on(t78c, t78d).
part(t78, t78d). material(t78d, glass). weight(t78d, 3).

part(t79, t79a). material(t79a, stone). weight(t79a, 1). on(t79a, t79b).
part(t79, t79b). material(t79b, wood). weight(t79b, 6). on(t79b, t79c).
part(t79, t79c). material(t79c, wood). weight(t79c, 6). on(t79c, t79d).
part(t79, t79d). material(t79d, glass). weight(t79d, 2).

part(t80, t80a). material(t80a, stone). weight(t80a, 4). on(t80a, t80b).
part(t80, t80b). material(t80b, stone). weight(t80b, 4).

part(t81, t81a). material(t81a, wood). weight(t81a, 1). on(t81a, t81b).
part(t81, t81b). material(t81b, paper). weight(t81b, 1). on(t81b, t81c).
part(t81, t81c). material(t81c, stone). weight(t81c, 6). on(t81c, t81d).
part(t81, t81d). material(t81d, stone). weight(t81d, 4).

part(t82, t82a). material(t82a, paper). weight(t82a, 6). on(t82a, t82b).
part(t82, t82b). material(t82b, wood). weight(t82b, 5). on(t82b, t82c).
part(t82, t82c). material(t82c, paper). weight(t82c, 2). on(t82c, t82d).
part(t82, t82d). material(t82d, paper). weight(t82d, 3). on(t82d, t82e).
part(t82, t82e). material(t82e, wood). weight(t82e, 4).

part(t83, t83a). material(t83a, paper). weight(t83a, 4). on(t83a, t83b).
part(t83, t83b). material(t83b, stone). weight(t83b, 4). on(t83b, t83c).
part(t83, t83c). material(t83c, wood). weight(t83c, 6). on(t83c, t83d).
part(t83, t83d). material(t83d, glass). weight(t83d, 3). on(t83d, t83e).
part(t83, t83e). material(t83e, glass). weight(t83e, 4).

part(t84, t84a). material(t84a, paper). weight(t84a, 2). on(t84a, t84b).
part(t84, t84b). material(t84b, wood). weight(t84b, 2). on(t84b, t84c).
part(t84, t84c). material(t84c, glass). weight(t84c, 3). on(t84c, t84d).
part(t84, t84d). material(t84d, stone). weight(t84d, 4).

part(t85, t85a). material(t85a, stone). weight(t85a, 2). on(t85a, t85b).
part(t85, t85b). material(t85b, wood). weight(t85b, 2). on(t85b, t85c).
part(t85, t85c). material(t85c, paper). weight(t85c, 5).

part(t86, t86a). material(t86a, wood). weight(t86a, 2). on(t86a, t86b).
part(t86, t86b). material(t86b, wood). weight(t86b, 5). on(t86b, t86c).
part(t86, t86c). material(t86c, stone). weight(t86c, 4).

part(t87, t87a). material(t87a, stone). weight(t87a, 1). on(t87a, t87b).
part(t87, t87b). material(t87b, wood). weight(t87b, 4). on(t87b, t87c).
part(t87, t87c). material(t87c, paper). weight(t87c, 3). on(t87c, t87d).
part(t87, t87d). material(t87d, paper). weight(t87d, 1). on(t87d, t87e).
part(t87, t87e). material(t87e, wood). weight(t87e, 2).

part(t88, t88a). material(t88a, wood). weight(t88a, 4). on(t88a, t88b).
part(t88, t88b). material(t88b, paper). weight(t88b, 1). on(t88b, t88c).
part(t88, t88c). material(t88c, stone). weight(t88c, 2). on(t88c, t88d).
part(t88, t88d). material(t88d, wood). weight(t88d, 4). on(t88d, t88e).
part(t88, t88e). material(t88e, paper). weight(t88e, 2).

part(t89, t89a). material(t89a, glass). weight(t89a, 5). on(t89a, t89b).
part(t89, t89b). material(t89b, wood). weight(t89b, 3). on(t89b, t89c).
part(t89, t89c). material(t89c, wood). weight(t89c, 5).

part(t90, t90a). material(t90a, glass). weight(t90a, 3). on(t90a, t90b).
part(t90, t90b). material(t90b, paper). weight(t90b, 3).

part(t91, t91a). material(t91a, stone). weight(t91a, 5). on(t91a, t91b).
part(t91, t91b). material(t91b, glass). weight(t91b, 1). on(t91b, t91c).
part(t91, t91c). material(t91c, glass). weight(t91c, 6). on(t91c, t91d).
part(t91, t91d). material(t91d, glass). weight(t91d, 3). on(t91d, t91e).
part(t91, t91e). material(t91e, wood). weight(t91e, 1).

part(t92, t92a). material(t92a, wood). weight(t92a, 5). on(t92a, t92b).
part(t92, t92b). material(t92b, wood). weight(t92b, 1). on(t92b, t92c).
part(t92, t92c). material(t92c, wood). weight(t92c, 6). on(t92c, t92d).
part(t92, t92d). material(t92d, wood). weight(t92d, 1). on(t92d, t92e).
part(t92, t92e). material(t92e, stone). weight(t92e, 5).

part(t93, t93a). material(t93a, paper). weight(t93a, 1). on(t93a, t93b).
part(t93, t93b). material(t93b, stone). weight(t93b, 6).

part(t94, t94a). material(t94a, stone). weight(t94a, 4). on(t94a, t94b).
part(t94, t94b). material(t94b, glass). weight(t94b, 4). on(t94b, t94c).
part(t94, t94c). material(t94c, glass). weight(t94c, 6). on(t94c, t94d).
part(t94, t94d). material(t94d, wood). weight(t94d, 4).

part(t95, t95a). material(t95a, paper). weight(t95a, 1). on(t95a, t95b).
part(t95, t95b). material(t95b, glass). weight(t95b, 2). on(t95b, t95c).
part(t95, t95c). material(t95c, paper). weight(t95c, 1). on(t95c, t95d).
part(t95, t95d). material(t95d, paper). weight(t95d, 5).

part(t96, t96a). material(t96a, paper). weight(t96a, 2). on(t96a, t96b).
part(t96, t96b). material(t96b, paper). weight(t96b, 5). on(t96b, t96c).
part(t96, t96c). material(t96c, glass). weight(t96c, 2). on(t96c, t96d).
part(t96, t96d). material(t96d, glass). weight(t96d, 4).

part(t97, t97a). material(t97a, stone). weight(t97a, 4). on(t97a, t97b).
part(t97, t97b). material(t97b, paper). weight(t97b, 3). on(t97b, t97c).
part(t97, t97c). material(t97c, glass). weight(t97c, 2). on(t97c, t97d).
part(t97, t97d). material(t97d, paper). weight(t97d, 4). on(t97d, t97e).
part(t97, t97e). material(t97e, wood). weight(t97e, 2).

part(t98, t98a). material(t98a, wood). weight(t98a, 4). on(t98a, t98b).
part(t98, t98b). material(t98b, wood). weight(t98b, 6). on(t98b, t98c).
part(t98, t98c). material(t98c, wood). weight(t98c, 3).

part(t99, t99a). material(t99a, wood). weight(t99a, 5). on(t99a, t99b).
part(t99, t99b). material(t99b, wood). weight(t99b, 4). on(t99b, t99c).
part(t99, t99c). material(t99c, paper). weight(t99c, 6).

part(t100, t100a). material(t100a, glass). weight(t100a, 1). on(t100a, t100b).
part(t100, t100b). material(t100b, wood). weight(t100b, 2). on(t100b, t100c).
part(t100, t100c). material(t100c, paper). weight(t100c, 1). on(t100c, t100d).
part(t100, t100d). material(t100d, glass). weight(t100d, 5).

part(t101, t101a). material(t101a, wood). weight(t101a, 4). on(t101a, t101b).
part(t101, t101b). material(t101b, wood). weight(t101b, 6). on(t101b, t101c).
part(t101, t101c). material(t101c, stone). weight(t101c, 2). on(t101c, t101d).
part(t101, t101d). material(t101d, wood). weight(t101d, 2).

part(t102, t102a). material(t102a, wood). weight(t102a, 1). on(t102a, t102b).
part(t102, t102b). material(t102b, stone). weight(t102b, 3). on(t102b, t102c).
part(t102, t102c). material(t102c, stone). weight(t102c, 2).

part(t103, t103a). material(t103a, glass). weight(t103a, 5). on(t103a, t103b).
part(t103, t103b). material(t103b, stone). weight(t103b, 4). on(t103b, t103c).
part(t103, t103c). material(t103c, stone). weight(t103c, 5). on(t103c, t103d).
part(t103, t103d). material(t103d, wood). weight(t103d, 1). on(t103d, t103e).
part(t103, t103e). material(t103e, wood). weight(t103e, 5).

part(t104, t104a). material(t104a, wood). weight(t104a, 2). on(t104a, t104b).
part(t104, t104b). material(t104b, glass). weight(t104b, 1).

part(t105, t105a). material(t105a, paper). weight(t105a, 4). on(t105a, t105b).
part(t105, t105b). material(t105b, stone). weight(t105b, 6).

part(t106, t106a). material(t106a, paper). weight(t106a, 6). on(t106a, t106b).
part(t106, t106b). material(t106b, glass). weight(t106b, 4).

part(t107, t107a). material(t107a, wood). weight(t107a, 3). on(t107a, t107b).
part(t107, t107b). material(t107b, paper). weight(t107b, 4). on(t107b, t107c).
part(t107, t107c). material(t107c, stone). weight(t107c, 1). on(t107c, t107d).
part(t107, t107d). material(t107d, wood). weight(t107d, 4). on(t107d, t107e).
part(t107, t107e). material(t107e, glass). weight(t107e, 6).

part(t108, t108a). material(t108a, glass). weight(t108a, 3). on(t108a, t108b).
part(t108, t108b). material(t108b, stone). weight(t108b, 4).

part(t109, t109a). material(t109a, glass). weight(t109a, 4). on(t109a, t109b).
part(t109, t109b). material(t109b, wood). weight(t109b, 5).

part(t110, t110a). material(t110a, stone). weight(t110a, 3). on(t110a, t110b).
part(t110, t110b). material(t110b, wood). weight(t110b, 3). on(t110b, t110c).
part(t110, t110c). material(t110c, stone). weight(t110c, 4).

part(t111, t111a). material(t111a, wood). weight(t111a, 3). on(t111a, t111b).
part(t111, t111b). material(t111b, stone). weight(t111b, 3). on(t111b, t111c).
part(t111, t111c). material(t111c, stone). weight(t111c, 6). on(t111c, t111d).
part(t111, t111d). material(t111d, stone). weight(t111d, 6). on(t111d, t111e).
part(t111, t111e). material(t111e, stone). weight(t111e, 6).

part(t112, t112a). material(t112a, paper). weight(t112a, 3). on(t112a, t112b).
part(t112, t112b). material(t112b, stone). weight(t112b, 5). on(t112b, t112c).
part(t112, t112c). material(t112c, paper). weight(t112c, 4). on(t112c, t112d).
part(t112, t112d). material(t112d, paper). weight(t112d, 4). on(t112d, t112e).
part(t112, t112e). material(t112e, wood). weight(t112e, 3).

part(t113, t113a). material(t113a, stone). weight(t113a, 1). on(t113a, t113b).
part(t113, t113b). material(t113b, wood). weight(t113b, 6).

part(t114, t114a). material(t114a, glass). weight(t114a, 5). on(t114a, t114b).
part(t114, t114b). material(t114b, wood). weight(t114b, 6). on(t114b, t114c).
part(t114, t114c). material(t114c, paper). weight(t114c, 1).

part(t115, t115a). material(t115a, stone). weight(t115a, 3). on(t115a, t115b).
part(t115, t115b). material(t115b, paper). weight(t115b, 4). on(t115b, t115c).
part(t115, t115c). material(t115c, wood). weight(t115c, 3).

part(t116, t116a). material(t116a, stone). weight(t116a, 6). on(t116a, t116b).
part(t116, t116b). material(t116b, glass). weight(t116b, 2). on(t116b, t116c).
part(t116, t116c). material(t116c, wood). weight(t116c, 4). on(t116c, t116d).
part(t116, t116d). material(t116d, glass). weight(t116d, 4). on(t116d, t116e).
part(t116, t116e). material(t116e, paper). weight(t116e, 1).

part(t117, t117a). material(t117a, stone). weight(t117a, 4). on(t117a, t117b).
part(t117, t117b). material(t117b, glass). weight(t117b, 4). on(t117b, t117c).
part(t117, t117c). material(t117c, glass). weight(t117c, 2).

part(t118, t118a). material(t118a, glass). weight(t118a, 4). on(t118a, t118b).
part(t118, t118b). material(t118b, paper). weight(t118b, 5). on(t118b, t118c).
part(t118, t118c). material(t118c, stone). weight(t118c, 3). on(t118c, t118d).
part(t118, t118d). material(t118d, glass). weight(t118d, 3). on(t118d, t118e).
part(t118, t118e). material(t118e, wood). weight(t118e, 4).

part(t119, t119a). material(t119a, glass). weight(t119a, 3). on(t119a, t119b).
part(t119, t119b). material(t119b, stone). weight(t119b, 5). on(t119b, t119c).
part(t119, t119c). material(t119c, wood). weight(t119c, 1). on(t119c, t119d).
part(t119, t119d). material(t119d, stone). weight(t119d, 6).

part(t120, t120a). material(t120a, wood). weight(t120a, 2). on(t120a, t120b).
part(t120, t120b). material(t120b, wood). weight(t120b, 1). on(t120b, t120c).
part(t120, t120c). material(t120c, stone). weight(t120c, 4).

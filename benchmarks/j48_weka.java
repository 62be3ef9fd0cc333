import java.nio.file.Files;
import java.nio.file.Path;
import weka.classifiers.Evaluation;
import weka.classifiers.trees.J48;
import weka.core.Instances;

/** Calls Weka many times in one virtual machine, for j48.py and j48_parity.py. */
class Peer {
    public static void main(String[] arguments) throws Exception {
        if (arguments[0].equals("build")) {
            timeBuilds(Path.of(arguments[1]), Integer.parseInt(arguments[2]), Path.of(arguments[3]));
        } else {
            evaluate(Path.of(arguments[1]));
        }
    }

    /** Prints the seconds that each build takes, and saves the tree. */
    static void timeBuilds(Path table, int builds, Path tree) throws Exception {
        Instances data = new Instances(Files.newBufferedReader(table));
        data.setClassIndex(data.numAttributes() - 1);
        for (int i = 0; i < builds; i++) {
            J48 model = new J48();
            long start = System.nanoTime();
            model.buildClassifier(data);
            System.out.println((System.nanoTime() - start) / 1e9);
            Files.writeString(tree, model.toString());
        }
    }

    /** Prints what the command would for each line of arguments, and then a form feed. */
    static void evaluate(Path runs) throws Exception {
        for (String line : Files.readAllLines(runs)) {
            try {
                System.out.println(Evaluation.evaluateModel(new J48(), line.split(" ")));
            } catch (Exception refusal) {
                System.out.print("REFUSED");
            }
            System.out.print("\f");
        }
    }
}

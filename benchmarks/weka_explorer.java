import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.classifiers.CostMatrix;
import weka.classifiers.evaluation.output.prediction.Null;
import weka.classifiers.evaluation.output.prediction.PlainText;
import weka.core.Instances;
import weka.core.Utils;
import weka.core.converters.ArffLoader;
import weka.core.converters.ConverterUtils.DataSource;
import weka.gui.explorer.ClassifierPanel;

/** Presses Start on the Explorer's Classify tab. Each line of input is: output file, data, scheme, settings. */
public class Explorer {
    public static void main(String[] arguments) throws Exception {
        Tab panel = new Tab();
        BufferedReader jobs = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = jobs.readLine()) != null; ) {
            String[] job = line.split("\t");
            Files.writeString(Path.of(job[0]), panel.output(job[1], job[2], List.of(job[3].split(" "))));
        }
        System.exit(0);
    }
}

class Tab extends ClassifierPanel {
    String output(String file, String scheme, List<String> settings) throws Exception {
        Instances data = DataSource.read(file);
        setInstances(data);
        String[] options = Utils.splitOptions(scheme);
        String name = options[0];
        options[0] = "";
        Classifier classifier = AbstractClassifier.forName(name, options);
        m_ClassifierEditor.setValue(classifier);
        String mode = settings.get(0);
        (mode.equals("folds") ? m_CVBut : mode.equals("split") ? m_PercentBut : mode.equals("test") ? m_TestSplitBut : m_TrainBut)
            .setSelected(true);
        if (mode.equals("folds")) m_CVText.setText(settings.get(1));
        if (mode.equals("split")) m_PercentText.setText(settings.get(1));
        ArffLoader test = new ArffLoader();
        test.setFile(new File(file.replace(".arff", "-test.arff")));
        m_TestLoader = test;
        m_TestClassIndex = data.numAttributes() - 1;
        m_OutputModelBut.setSelected(!settings.contains("no-model"));
        m_OutputModelsForTrainingSplitsBut.setSelected(settings.contains("fold-models"));
        m_OutputConfusionBut.setSelected(!settings.contains("no-matrix"));
        m_OutputEntropyBut.setSelected(settings.contains("entropy"));
        m_PreserveOrderBut.setSelected(settings.contains("in-order"));
        m_OutputSourceCode.setSelected(settings.contains("source"));
        m_RandomSeedText.setText(settings.contains("seed") ? "7" : "1");
        m_ClassificationOutputEditor.setValue(settings.contains("predictions") ? new PlainText() : new Null());
        m_EvalWRTCostsBut.setSelected(settings.contains("costs"));
        CostMatrix costs = new CostMatrix(data.attribute(m_TestClassIndex).numValues());
        costs.setCell(0, 1, 5.0);
        m_CostMatrixEditor.setValue(costs);
        startClassifier();
        awaitEnd();
        String run = m_History.getNameAtIndex(m_History.getList().getModel().getSize() - 1);
        if (settings.contains("again")) {
            List<?> kept = (List<?>) m_History.getNamedObject(run);
            reevaluateModel(run, first(kept, Classifier.class), first(kept, Instances.class));
            awaitEnd();
        }
        return m_History.getNamedBuffer(run).toString();
    }

    static <T> T first(List<?> items, Class<T> kind) {
        return items.stream().filter(kind::isInstance).map(kind::cast).findFirst().get();
    }

    void awaitEnd() throws InterruptedException {
        Thread running = m_RunThread;
        if (running != null) running.join();
    }
}
